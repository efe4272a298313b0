#pragma once

#include "hlsl/lower/core/abi.h"

namespace dxilc::lower::vulkan {

/// The bytes at an address of a byte-address buffer, which is an array of words.
const Place* bytesAt(Context& context, const ResourcePart& part);

} // namespace dxilc::lower::vulkan
