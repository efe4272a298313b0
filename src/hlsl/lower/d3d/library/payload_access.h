#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower {

/// Checks a ray-tracing shader, and the functions to which it passes its payload, against payload qualifiers.
void checkPayloadAccess(const Unit& unit, const sema::Function& shader);

} // namespace dxilc::lower
