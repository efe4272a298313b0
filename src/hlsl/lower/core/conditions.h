#pragma once

// Expressions that evaluate only some of their operands.

#include "hlsl/lower/core/expressions.h"

namespace dxilc::lower {

/// Whether a condition has an && or || that is best made of jumps. SPIR-V has none that leave several branches.
bool needsBranches(const Context& context, const sema::Expr* condition);

/// Leaves `target` if the condition has the given value, without making a bool of && and ||.
void exitWhen(Context& context, const sema::Expr* condition, bool value, ir::Region target, ir::Hint hint = {});

/// Chooses each slot of a value of `type` by its own condition, or all by one.
Values selectEach(Context& context, const Type* type, Values condition, Values whenTrue, Values whenFalse);

/// `left` is the value of its left operand.
Value lowerShortCircuit(Context& context, const sema::BinaryExpr& logical, Value left);
Operand lowerConditional(Context& context, const sema::ConditionalExpr& conditional);

} // namespace dxilc::lower
