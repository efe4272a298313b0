#pragma once

#include "run/exec/wave.h"

namespace dxilc::exec {

/// One lane's view of a step's operands.
struct LaneOperands {
  Wave& wave;
  const Step& step;
  u32 lane;

  u64 operator[](size_t index) const { return wave[step.in[index]][lane]; }
  u32 word(size_t index) const { return static_cast<u32>((*this)[index]); }
  bool isUndefined(size_t index) const { return hasLane(wave.undefinedIn(step.in[index]), lane); }
};

} // namespace dxilc::exec
