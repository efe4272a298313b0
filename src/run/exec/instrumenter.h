#pragma once

#include "run/exec/program_builder.h"

#include <functional>

namespace dxilc::exec {

/// Adds steps of its own to a program while that is decoded, so that a run which nobody watches pays nothing.
class Instrumenter {
public:
  struct Site {
    const dxil::Function& function;
    u32 instruction;
    /// It gives none for a value that has not been defined yet.
    std::function<Registers(dxil::ValueId)> registersOf;
  };

  /// A callee's instructions come straight after each call of it.
  virtual void before(ProgramBuilder& builder, const Site& site) = 0;

protected:
  ~Instrumenter() = default;
};

} // namespace dxilc::exec
