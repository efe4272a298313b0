#pragma once

// Finds the reads of local variables that nothing has set. Each variable starts with a value of its own, its mark, of
// which the optimiser knows nothing. Where that is still used after simplifying, the variable was unset.

#include "lint/code.h"

namespace dxilc::lint {

/// Needs: a module that was just lowered. A mark is the Argument of a new parameter, whose object is the variable.
void markVariables(Module& module);

void warnOfUnsetVariables(const Code& code, Reporter& reporter);

} // namespace dxilc::lint
