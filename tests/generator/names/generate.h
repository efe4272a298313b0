#pragma once

#include "generator/names/program.h"

namespace dxilc::generator::names {

/// A random program, some of whose lines are errors. Each declaration holds a number of its own, so the values show
/// which were chosen. A seed gives the same one on every machine.
Program draft(u64 seed);

} // namespace dxilc::generator::names
