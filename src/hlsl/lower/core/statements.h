#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower {

/// Does nothing where control cannot reach.
void lowerStmt(Context& context, const sema::Stmt* stmt);
void lowerStmts(Context& context, sema::Stmts statements);

void lowerSwitch(Context& context, const sema::SwitchStmt& stmt);

/// What the attributes of a branch, a switch or a loop ask for.
ir::Hint hintOf(sema::Attributes attributes);

} // namespace dxilc::lower
