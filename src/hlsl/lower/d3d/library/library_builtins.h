#pragma once

#include "hlsl/lower/core/builtins/call.h"

namespace dxilc::lower::builtins {

/// The built-ins that pass a payload or a hit's attributes, that end an any-hit shader, or that belong to work graphs.
Rule libraryRule(Builtin builtin);

} // namespace dxilc::lower::builtins
