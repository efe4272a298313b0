#pragma once

#include "hlsl/lower/core/builtins/call.h"

namespace dxilc::lower::builtins {

/// The built-ins that reach the inputs and outputs of an entry point.
Rule stageRule(Builtin builtin);

} // namespace dxilc::lower::builtins
