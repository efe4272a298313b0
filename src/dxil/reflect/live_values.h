#pragma once

#include "dxil/module/module.h"

namespace dxilc::reflect {

/// The most 32-bit values that a lane holds at once, if the code runs in its order. It leaves out conditions, handles,
/// and what comes only of constant buffers and the group's ID, since a GPU keeps those once for a wave.
u64 countPeakLiveValues(const dxil::Module& module, const dxil::Function& function);

} // namespace dxilc::reflect
