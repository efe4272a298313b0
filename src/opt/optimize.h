#pragma once

#include "base/diagnostics.h"
#include "ir/module.h"
#include "opt/options.h"

#include <functional>
#include <string_view>

namespace dxilc::opt {

/// Called after each step, with its name.
using Observer = std::function<void(std::string_view step, const ir::Function& function)>;

/// Optimises every function, and leaves it ready to emit: no Nop, Precise or NonUniform, no dead instruction, no
/// [unroll] loop, no Bool in memory, and a constant range in every Handle. Raw buffer loads ask only for the
/// components that are used. Objects and resources that no instruction names any more stay in the module.
/// Throws CompileAborted after an error.
void optimize(ir::Module& module, const Options& options, Diagnostics& diagnostics, const Observer& observer = {});

} // namespace dxilc::opt
