#pragma once

#include "base/diagnostics.h"
#include "hlsl/lower/core/options.h"
#include "hlsl/sema/tree.h"
#include "ir/module.h"

namespace dxilc::lower {

/// Fills a module, whose target is set, with the code that the entry point or the exports reach, and with its
/// interface. Names in the module may point into the program. Throws CompileAborted after an error.
void lower(const sema::Program& program, const Options& options, ir::Module& module, Diagnostics& diagnostics);

} // namespace dxilc::lower
