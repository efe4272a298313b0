#pragma once

#include "hlsl/lower/core/expressions.h"

namespace dxilc::lower::d3d {

/// Adds to the module a compute, graphics, mesh or amplification shader: its entry point and its function.
void lowerShader(const Unit& unit, const sema::Function& function, Stage stage);

/// The argument of a parameter that holds thread IDs, as those of compute shaders and nodes do. The builder's location
/// must be the function's.
Operand readThreadParameter(Context& context, const sema::Variable& parameter);

} // namespace dxilc::lower::d3d
