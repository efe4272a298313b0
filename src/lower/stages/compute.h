#pragma once

#include "lower/context.h"

namespace dxilc::lower {

void lowerComputeShader(const Unit& unit, const sema::Function& function);

} // namespace dxilc::lower
