#pragma once

// Evaluation at compile time.

#include "hlsl/sema/checker/context.h"

namespace dxilc::sema {

using Numbers = std::span<const Number>;

// arithmetic.cpp

Number convertNumber(Number value, Scalar from, Scalar to);
/// Between 32-bit types. Nothing for a NaN, whose bits a double may not keep.
std::optional<Number> reinterpretNumber(Number value, Scalar from, Scalar to);
Number foldUnary(UnaryOp op, Scalar scalar, Number value);
/// Nothing for an integer division by zero.
std::optional<Number> foldBinary(BinaryOp op, Scalar scalar, Number a, Number b);
/// One component of a built-in function whose parameters and result have one type. Nothing for other functions.
std::optional<Number> foldFunction(Builtin builtin, Scalar scalar, Numbers arguments);

// evaluation.cpp

/// The leaves of a constant expression, or nothing.
std::optional<Numbers> evaluate(Context& cx, const Expr* expr);
/// The value of a scalar condition, if it is constant.
std::optional<bool> constantTruth(Context& cx, const Expr* condition);
/// A ConstantExpr if the numeric expression is constant, and otherwise the expression itself.
const Expr* fold(Context& cx, const Expr* expr);
/// Checks an integer constant expression, and reports any other. `what` starts the message.
const ConstantExpr* requireIntegerConstant(Context& cx, const syntax::Expr& expr, std::string_view what);
/// The same for an expression that has been checked.
const ConstantExpr* requireIntegerConstant(Context& cx, const syntax::Expr& expr, const Expr* value,
                                           std::string_view what);

} // namespace dxilc::sema
