#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

/// Adds to the module the parts of a state object that the source declares.
void addSubobjects(const Unit& unit);

} // namespace dxilc::lower::d3d
