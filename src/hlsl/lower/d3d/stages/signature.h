#pragma once

// How the parameters of an entry point become the elements of its signatures. Each leaf field is one element, and the
// arrays around it, like the vectors of a matrix, are its rows.

#include "base/small_vector.h"
#include "hlsl/lower/core/context.h"
#include "ops/semantics.h"

namespace dxilc::lower::d3d {

/// A parameter or a result. For one that holds several vertices or primitives, the type is that of one.
struct Port {
  const Type* type;
  std::string_view semantic;
  sema::Modifiers modifiers{};
  SourceLoc loc{}, semanticLoc{};
  ops::SignaturePoint point = ops::SignaturePoint::Invalid;
  u8 stream = 0;
};

/// The port of a parameter, or of a function's result.
template <class Declaration>
Port portOf(const Declaration& declaration, const Type* type, ops::SignaturePoint point = ops::SignaturePoint::Invalid,
            u8 stream = 0) {
  return {type, declaration.semantic, declaration.modifiers, declaration.loc, declaration.semanticLoc, point, stream};
}

/// A leaf field of a port.
struct Varying {
  /// Its position in its signature, if it is there.
  u32 element = 0;
  /// Each row is an element of its own, as in an array of render targets.
  bool isSplit = false;
  bool isPrecise = false;
  /// The value of an input that has been read already.
  Values values;
};

/// Declares the ports of one function. System values that operations give are read on the spot.
class SignatureBuilder {
public:
  /// The builder's location must be the function's.
  SignatureBuilder(Context& context, ops::Signatures& signatures, bool isPatchFunction)
      : context_(context), signatures_(signatures), isPatchFunction_(isPatchFunction) {}

  /// Gives one Varying for each of the Shape's leaf fields.
  std::span<Varying> declare(const Port& port);

private:
  struct Qualifiers;
  struct Leaf;
  struct SystemValue {
    ops::SignaturePoint point;
    u8 stream;
    ops::SemanticKind kind;
    u32 index;

    friend bool operator==(const SystemValue&, const SystemValue&) = default;
  };

  void flatten(const Port& port, const Type* type, Qualifiers outer, std::vector<Leaf>& leaves);
  void flattenDeclaration(const Port& port, const Type* type, std::string_view semantic, sema::Modifiers modifiers,
                          Qualifiers outer, std::vector<Leaf>& leaves);
  void numberRows(const Type* type, Leaf* leaves, u32& nextIndex) const;
  Varying declareLeaf(const Port& port, Leaf& leaf);
  void claim(const Port& port, const Leaf& leaf, ops::SemanticKind kind);
  ops::SignatureElement describe(const Port& port, Leaf& leaf, ops::SemanticKind kind) const;
  u32 findInHullShader(const Port& port, const ops::SignatureElement& wanted) const;

  Context& context_;
  ops::Signatures& signatures_;
  bool isPatchFunction_;
  SmallVector<SystemValue> systemValues_;
};

/// Fails unless a port can have the type.
void requirePassable(const Context& context, const Type* type, SourceLoc loc);

/// Where a component of a number lies within the rows and columns of its element.
struct Cell {
  u32 row, column;
};
Cell cellOf(const Context& context, const Type* leaf, u32 component);
u32 rowsOf(const Context& context, const Type* leaf);

} // namespace dxilc::lower::d3d
