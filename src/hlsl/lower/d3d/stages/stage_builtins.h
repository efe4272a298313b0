#pragma once

#include "hlsl/lower/d3d/abi.h"

namespace dxilc::lower::d3d {

/// The built-ins that reach the inputs and outputs of an entry point.
Rule stageRule(Builtin builtin);

} // namespace dxilc::lower::d3d
