#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

/// Checks a ray-tracing shader, and the functions to which it passes its payload, against payload qualifiers.
void checkPayloadAccess(const Unit& unit, const sema::Function& shader);

} // namespace dxilc::lower::d3d
