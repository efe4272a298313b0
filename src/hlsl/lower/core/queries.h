#pragma once

// Questions about the checked tree. Each errs on the safe side.

#include "hlsl/sema/tree.h"

namespace dxilc::lower {

/// Whether evaluating it could change a variable.
bool mayWrite(const sema::Expr* expr);
/// The same for the variables and parameters of the function that holds it.
bool mayWriteLocals(const sema::Expr* expr);

/// Whether it is a few harmless operations on local variables, which cost less than a branch around them.
bool isCheap(const sema::Expr* expr);

/// Whether its value is the same wherever it is evaluated, and evaluating it has no effect.
bool isInvariant(const sema::Expr* expr);

/// Whether control cannot reach the end of the statements.
bool endsInJump(sema::Stmts statements);

} // namespace dxilc::lower
