#pragma once

#include "generator/check.h"

namespace dxilc::generator {

/// Shrinks a program for as long as it stays defined and fails in the same way. Returns the last failure.
Failure reduce(Program& program, const Compiler& compiler, Failure failure);

} // namespace dxilc::generator
