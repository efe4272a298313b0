#pragma once

// Constant buffers and texture buffers as places.

#include "hlsl/lower/core/place.h"

namespace dxilc::lower::d3d {

struct ConstantSource {
  /// The slots of the buffer.
  Value range, index;
  bool isTextureBuffer = false;
  /// The resources that are declared within the type are consecutive in the module, and start here.
  std::optional<u32> firstResource;
};

const Place* constantsAt(Context& context, const Type* type, const ConstantSource& source, u32 offset);

} // namespace dxilc::lower::d3d
