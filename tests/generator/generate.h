#pragma once

#include "generator/program.h"

namespace dxilc::generator {

/// Which other compiler must be able to compile a program correctly. Each leaves out more than the one before.
enum class Dialect : u8 { Dxilc, Dxc, Clang };

/// A random program whose results are defined. A seed gives the same one on every machine.
Program generate(u64 seed, Dialect dialect);

} // namespace dxilc::generator
