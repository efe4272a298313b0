#pragma once

#include "base/integers.h"

namespace dxilc::dxil {
class Module;
}

namespace dxilc::reflect {

/// What a program's code costs, over all of its functions. docs/reflection.md says what each figure counts.
struct Statistics {
  u64 instructions = 0;
  u64 memoryOperations = 0;
  u64 localBytes = 0;
  u64 peakLiveValues = 0;
};

Statistics measure(const dxil::Module& module);

} // namespace dxilc::reflect
