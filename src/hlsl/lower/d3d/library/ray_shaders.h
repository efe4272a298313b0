#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

/// Adds to the module its entry point and its function.
void lowerRayShader(const Unit& unit, const sema::Shader& shader);

} // namespace dxilc::lower::d3d
