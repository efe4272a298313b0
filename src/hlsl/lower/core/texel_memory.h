#pragma once

#include "hlsl/lower/core/abi.h"

namespace dxilc::lower {

/// An element of a texture or typed buffer.
const Place* texelAt(Context& context, const ResourcePart& part);

} // namespace dxilc::lower
