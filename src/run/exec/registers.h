#pragma once

#include "run/exec/program.h"

namespace dxilc::exec {

/// Renumbers the registers, each of which has so far held one value. Values that never leave their block share
/// registers, so that an unrolled kernel's state stays in the cache, and results that nothing reads get none.
void packRegisters(Program& program);

} // namespace dxilc::exec
