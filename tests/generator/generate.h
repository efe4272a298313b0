#pragma once

#include "generator/dialect.h"

namespace dxilc::generator {

/// A random program whose results are defined. A seed gives the same one on every machine.
Program generate(u64 seed, Dialect dialect);

} // namespace dxilc::generator
