#pragma once

#include "hlsl/lower/d3d/abi.h"

namespace dxilc::lower::d3d {

/// The built-ins that pass a payload or a hit's attributes, that end an any-hit shader, or that belong to work graphs.
Rule libraryRule(Builtin builtin);

} // namespace dxilc::lower::d3d
