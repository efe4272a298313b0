#pragma once

#include "base/diagnostics.h"
#include "ir/module.h"

#include <functional>
#include <string_view>

namespace dxilc::opt {

struct Options {
  /// False for -Od and -O0, which do only what valid DXIL needs.
  bool enabled = true;
  /// -Gis: every operation is precise.
  bool strictFloats = false;
  /// Before HLSL 2017, an [unroll] that cannot be done is a warning.
  bool unrollFailureIsWarning = false;
  /// Called after each step, with its name.
  std::function<void(std::string_view step, const ir::Function& function)> observer;
};

/// Optimises every function, and leaves it ready to emit: no Nop, Precise or NonUniform, no dead instruction, no
/// [unroll] loop, no Bool in memory, and a constant range in every Handle. Raw buffer loads ask only for the
/// components that are used. Objects and resources that no instruction names any more stay in the module.
/// Throws CompileAborted after an error.
void optimize(ir::Module& module, const Options& options, Diagnostics& diagnostics);

} // namespace dxilc::opt
