#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

/// Adds to the module a compute, graphics, mesh or amplification shader: its entry point and its function.
void lowerShader(const Unit& unit, const sema::Shader& shader);

} // namespace dxilc::lower::d3d
