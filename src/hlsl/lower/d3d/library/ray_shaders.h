#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

constexpr bool isRayStage(Stage stage) { return stage >= Stage::RayGeneration && stage <= Stage::Callable; }

/// Checks the parameters and the result against the stage.
void checkRayShader(const Unit& unit, const sema::Function& function);
/// Adds a checked shader to the module: its entry point and its function.
void lowerRayShader(const Unit& unit, const sema::Function& function);

} // namespace dxilc::lower::d3d
