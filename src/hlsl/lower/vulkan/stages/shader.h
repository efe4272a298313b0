#pragma once

#include "hlsl/lower/core/context.h"
#include "hlsl/sema/shader.h"

namespace dxilc::lower::vulkan {

/// Adds to the module an entry point of any stage, and its function.
void lowerShader(const Unit& unit, const sema::Shader& shader);

} // namespace dxilc::lower::vulkan
