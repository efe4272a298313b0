#pragma once

// Structured and byte-address buffers as places. Their scalars support Place::atomic.

#include "hlsl/lower/core/abi.h"

namespace dxilc::lower::d3d {

const Place* structuredElement(Context& context, const ResourcePart& part);
const Place* bytesAt(Context& context, const ResourcePart& part);

} // namespace dxilc::lower::d3d
