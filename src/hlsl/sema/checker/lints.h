#pragma once

// Warnings about code that is valid, but seldom what was meant.

#include "hlsl/sema/checker/context.h"

namespace dxilc::sema {

/// Truncation, narrowing, and constants that change their value.
void warnOfLoss(Context& cx, const Expr* expr, const Type* to, SourceLoc loc);
void warnOfTruncation(Context& cx, const Type* from, const Type* to, SourceLoc loc);
void warnOfPromotion(Context& cx, const Type* type, SourceLoc loc);
void warnIfUnused(Context& cx, const syntax::Expr& written, const Expr* checked);
/// Starts to count the mentions of a local that has just been declared.
void watchLocal(Context& cx, const Variable& variable);
/// Null unless they are being counted.
LocalUses* usesOf(Context& cx, const Variable& variable);
/// At the end of a function.
void warnOfUnusedLocals(Context& cx);
void warnOfAssignedCondition(Context& cx, const syntax::Expr& condition);
/// `a & b == c`, and the like.
void warnOfPrecedence(Context& cx, const syntax::BinaryExpr& expr);
/// `float2 v = (1, 2);`
void warnOfCommaInitializer(Context& cx, const syntax::Expr& initializer, const Type* type);

} // namespace dxilc::sema
