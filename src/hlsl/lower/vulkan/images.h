#pragma once

#include "hlsl/lower/core/shape.h"
#include "ir/spirv.h"

namespace dxilc::lower::vulkan {

/// The type of a texture, a typed buffer or a subpass input. With no format, it has the one that its texel suggests.
ir::Declared imageTypeOf(ir::Declarations& declarations, const Type* resource, std::optional<spv::ImageFormat> format);

/// As vk::image_format spells it. Nothing if there is no such format for texels of that scalar.
std::optional<spv::ImageFormat> imageFormatNamed(std::string_view name, Scalar texel);

} // namespace dxilc::lower::vulkan
