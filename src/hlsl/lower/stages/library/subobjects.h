#pragma once

#include "hlsl/lower/context.h"

namespace dxilc::lower {

/// Adds to the module the parts of a state object that the source declares.
void addSubobjects(const Unit& unit);

} // namespace dxilc::lower
