#pragma once

#include "generator/program.h"

namespace dxilc::generator {

/// What each shared cell holds once the program has run, by the rules of the language. It shares no code with the
/// compiler or the executor. Throws Undefined, also for a data race.
std::vector<i64> interpret(const Program& program);

} // namespace dxilc::generator
