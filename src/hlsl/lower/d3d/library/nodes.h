#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

/// Checks the attributes and the parameters of a work graph's node against each other.
void checkNode(const Unit& unit, const sema::Function& function);
/// Adds a checked node to the module: its entry point and its function.
void lowerNode(const Unit& unit, const sema::Function& function);

} // namespace dxilc::lower::d3d
