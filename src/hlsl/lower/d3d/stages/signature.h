#pragma once

#include "base/small_vector.h"
#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

/// Where a varying is.
struct Element {
  /// Its position in its signature, if it is there.
  u32 id = 0;
  /// Each row is an element of its own, as in an array of render targets.
  bool isSplit = false;
  bool isPrecise = false;
  /// The value of an input that has been read already.
  Values values;
};

/// Makes the varyings of a shader the elements of its signatures.
class SignatureBuilder {
public:
  SignatureBuilder(const sema::Shader& shader, ops::Signatures& signatures)
      : signatures_(signatures), ids_(shader.varyingCount) {}

  /// Gives one Element for each varying. System values that operations give are read on the spot.
  std::span<Element> declare(Context& context, const sema::Port& port);

private:
  u32 add(const Context& context, const sema::Port& port, const sema::Varying& varying);

  ops::Signatures& signatures_;
  /// By Varying::number.
  SmallVector<std::optional<u32>, 32> ids_;
};

} // namespace dxilc::lower::d3d
