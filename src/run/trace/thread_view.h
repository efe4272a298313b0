#pragma once

#include "run/exec/wave.h"
#include "run/trace/variable.h"

namespace dxilc::trace {

/// The registers and memory of one lane.
class ThreadView {
public:
  ThreadView(exec::Wave& wave, u32 lane) : wave_(wave), lane_(lane) {}

  Cell read(exec::Register source, exec::Scalar type) const;
  /// Brings the cells that lie in memory up to date.
  void reload(Variable& variable) const;

private:
  exec::Wave& wave_;
  u32 lane_;
};

} // namespace dxilc::trace
