#pragma once

// DXC gives the resources within buffers their implicit registers after all others, in the order in which its passes
// happen to meet their uses. Applications bind by those registers, so this is a model of that order.

#include "hlsl/lower/core/frame.h"

namespace dxilc::lower::d3d {

/// A copy is a resource that is passed, or kept in a variable.
enum class ResourceUse : u8 { Access, Copy };

class DxcBindingOrder {
public:
  /// Updates the ir::Resource::rank of a resource within `variable`, itself in `buffer`, for a use in `frame`.
  void noteUse(u64& rank, u32 buffer, const sema::Variable& variable, const Frame* frame, ResourceUse use);

private:
  u32 uses_ = 0;
};

} // namespace dxilc::lower::d3d
