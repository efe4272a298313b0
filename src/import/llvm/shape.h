#pragma once

#include "base/arena.h"
#include "base/hash_map.h"
#include "base/small_vector.h"
#include "import/llvm/layout.h"
#include "ir/value.h"

namespace dxilc::llvm_import {

using ir::Scalar;
using ir::Value;
using ir::Values;

/// The i32 parts of a pointer. A handle has the two from Range on. Element is the first of three coordinates.
struct PointerPart {
  enum : u8 { Root, Range, Index, Element, Steps = Element + 3, Count };
};

/// One scalar of an LLVM type. It becomes one or more values of the IR, called its parts.
struct Leaf {
  enum Kind : u8 { Integer, Float, Handle, Pointer };
  Kind kind = Integer;
  u32 bits = 0;
  /// Whether it is an integer that is held as one i32 for each word.
  bool isSplit = false;
  /// In bits, from the start of the type.
  u32 position = 0;
  /// How many parts come before its own.
  u32 firstPart = 0;

  u32 offset() const { return position / 8; }
  u32 size() const { return (bits + 7) / 8; }
  bool isNumber() const { return kind <= Float; }
  bool hasTypeOf(const Leaf& other) const { return kind == other.kind && bits == other.bits; }
  u32 partCount() const {
    return kind == Pointer ? u32{PointerPart::Count} : kind == Handle ? 2 : isSplit ? (bits + 31) / 32 : 1;
  }
  /// The same type, alone at another position.
  Leaf at(u32 otherPosition) const { return {kind, bits, isSplit, otherPosition}; }
  Values partsIn(Values whole) const { return whole.subspan(firstPart, partCount()); }
};

using Leaves = std::span<const Leaf>;
using LeafList = SmallVector<Leaf, 16>;

inline u32 partCountOf(Leaves leaves) {
  return leaves.empty() ? 0 : leaves.back().firstPart + leaves.back().partCount();
}

inline void appendLeaf(LeafList& list, const Leaf& type, u32 position) {
  list.push_back({type.kind, type.bits, type.isSplit, position, partCountOf(asSpan(list))});
}

struct Shape {
  Leaves leaves;
  /// What a load or store moves. It is `leaves`, unless a vector packs several lanes into a byte.
  Leaves stored;

  u32 partCount() const { return partCountOf(leaves); }
};

/// Whether it is free of handles and pointers.
bool holdsOnlyNumbers(const llvm::Type* type);

/// Takes LLVM types apart.
class Shapes {
public:
  Shapes(const Layout& layout, Arena& arena, bool native16Bit, bool usesInt64)
      : layout_(layout), arena_(arena), native16Bit_(native16Bit), widestWhole_(usesInt64 ? 64 : 32) {}

  const Layout& layout() const { return layout_; }
  const Shape& of(llvm::Type* type);
  /// The first leaf of a scalar or vector.
  const Leaf& laneOf(llvm::Type* type) { return of(type).leaves.front(); }
  u32 sizeOf(llvm::Type* type) const { return layout_.sizeOf(type); }
  /// The stored leaves that lie wholly within the bytes from `begin` to `end`, with positions counted from `begin`.
  LeafList within(llvm::Type* type, i64 begin, i64 end) const;

  Leaf integer(u32 bits) const { return {Leaf::Integer, bits, bits > widestWhole_}; }
  /// The type of each of a leaf's parts.
  Scalar holderOf(const Leaf& leaf) const;

private:
  struct Walk;

  const Layout& layout_;
  Arena& arena_;
  bool native16Bit_;
  u32 widestWhole_;
  HashMap<const llvm::Type*, const Shape*> known_;
};

} // namespace dxilc::llvm_import
