#pragma once

// Warnings that need the whole program, with its calls expanded. None is on unless it is asked for by name.

#include "base/diagnostics.h"
#include "ir/module.h"

namespace dxilc::lint {

/// Whether any of these warnings is on, anywhere in the source.
bool isWanted(const Diagnostics& diagnostics);

/// Needs: a module that was just lowered. It marks and simplifies the module, which is then of no other use.
void warnOfFlow(ir::Module& module, Diagnostics& diagnostics);

} // namespace dxilc::lint
