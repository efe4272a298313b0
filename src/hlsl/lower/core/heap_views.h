#pragma once

#include "hlsl/lower/core/abi.h"

namespace dxilc::lower {

/// The descriptor heaps are one range of resources for each type that they are viewed as.
class HeapViews {
public:
  Value viewOf(Context& context, Heap heap, const Type* type);
  /// A heap's element is as coherent as the variable that it is used through, however it was first viewed.
  Value withCoherence(Context& context, const Type* type, Value range);

private:
  /// For each Heap.
  std::array<HashMap<const Type*, u32>, 2> views_;
};

} // namespace dxilc::lower
