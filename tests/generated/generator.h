#pragma once

#include "base/integers.h"

#include <string>
#include <vector>

namespace dxilc::test {

/// A compute shader of one thread, which reads `In` at t0 and writes `Out` at u0. Its result is fully defined.
struct GeneratedProgram {
  std::string source;
  std::vector<u32> input;
  /// Worked out as the program is made, with no help from the compiler.
  std::vector<u32> expected;
};

/// Mixes nested aggregates in several kinds of storage, inout aliasing, loops with early exits, switches, and 16- and
/// 64-bit arithmetic. Needs -enable-16bit-types.
GeneratedProgram generateProgram(u64 seed);

} // namespace dxilc::test
