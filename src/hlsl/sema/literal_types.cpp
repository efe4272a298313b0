#include "hlsl/sema/literal_types.h"

#include "hlsl/sema/builtins/builtin.h"

#include <algorithm>
#include <cmath>

namespace dxilc::sema {
namespace {

/// Keeps the bounds of a long product finite.
LiteralRange rangeAround(std::initializer_list<double> values) {
  return {std::clamp(std::min(values), -0x1p63, 0x1p63), std::clamp(std::max(values), -0x1p63, 0x1p63)};
}

LiteralRange productOf(LiteralRange a, LiteralRange b) {
  return rangeAround({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
}

LiteralRange rangeOfBits(LiteralRange a, LiteralRange b) {
  const LiteralRange both = unite(a, b);
  const double limit = std::ldexp(1.0, std::ilogb(std::max({both.high, -both.low - 1, 1.0})) + 1);
  return rangeAround({both.low < 0 ? -limit : 0, limit - 1});
}

LiteralRange rangeOfBinary(BinaryOp op, LiteralRange a, LiteralRange b) {
  const auto powerOfTwo = [](double count) { return std::ldexp(1.0, static_cast<int>(std::clamp(count, 0.0, 63.0))); };
  switch (op) {
  case BinaryOp::Add: return rangeAround({a.low + b.low, a.high + b.high});
  case BinaryOp::Subtract: return rangeAround({a.low - b.high, a.high - b.low});
  case BinaryOp::Multiply: return productOf(a, b);
  case BinaryOp::Divide: return productOf(a, {b.low < 0 ? -1.0 : 0.0, 1});
  case BinaryOp::Remainder:
  case BinaryOp::ShiftRight: return unite(a, {});
  case BinaryOp::ShiftLeft: return productOf(a, {powerOfTwo(b.low), powerOfTwo(b.high)});
  case BinaryOp::BitAnd:
    if (a.low >= 0 || b.low >= 0)
      return {0, a.low < 0 ? b.high : b.low < 0 ? a.high : std::min(a.high, b.high)};
    [[fallthrough]];
  default: return rangeOfBits(a, b);
  }
}

LiteralRange rangeOfConstant(const ConstantExpr& constant) {
  const auto [low, high] = std::ranges::minmax(constant.components, {}, &Number::integer);
  return {static_cast<double>(low.integer()), static_cast<double>(high.integer())};
}

/// Of the arguments that are literals too.
LiteralRange rangeOfArguments(const BuiltinCallExpr& call) {
  LiteralRange range;
  for (const Expr* argument : call.arguments)
    if (argument->type->scalar == Scalar::LiteralInt)
      range = unite(range, rangeOfLiteral(argument));
  return range;
}

LiteralRange rangeOfCall(const BuiltinCallExpr& call) {
  switch (call.builtin) {
  case Builtin::Abs: {
    const LiteralRange range = rangeOfArguments(call);
    return {0, std::max(range.high, -range.low)};
  }
  case Builtin::Mad: {
    const LiteralRange product = productOf(rangeOfLiteral(call.arguments[0]), rangeOfLiteral(call.arguments[1]));
    return rangeOfBinary(BinaryOp::Add, product, rangeOfLiteral(call.arguments[2]));
  }
  default: return rangeOfArguments(call);
  }
}

} // namespace

Scalar LiteralRange::narrowestScalar() const {
  return low >= -0x1p31 && high < 0x1p31 ? Scalar::Int : low >= 0 && high < 0x1p32 ? Scalar::UInt : Scalar::Int64;
}

LiteralRange unite(LiteralRange a, LiteralRange b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

LiteralRange rangeOfLiteral(const Expr* expr) {
  switch (expr->kind) {
  case ExprKind::Constant: return rangeOfConstant(expr->as<ConstantExpr>());
  case ExprKind::Swizzle: return rangeOfLiteral(expr->as<SwizzleExpr>().base);
  case ExprKind::Comma: return rangeOfLiteral(expr->as<CommaExpr>().right);
  case ExprKind::BuiltinCall: return rangeOfCall(expr->as<BuiltinCallExpr>());
  case ExprKind::Cast: {
    const Expr* operand = expr->as<CastExpr>().operand;
    return operand->type->scalar == Scalar::LiteralInt ? rangeOfLiteral(operand) : LiteralRange();
  }
  case ExprKind::Conditional: {
    const auto& choice = expr->as<ConditionalExpr>();
    return unite(rangeOfLiteral(choice.whenTrue), rangeOfLiteral(choice.whenFalse));
  }
  case ExprKind::Unary: {
    const auto& unary = expr->as<UnaryExpr>();
    const double ofZero = unary.op == UnaryOp::BitNot ? -1 : 0;
    return rangeOfBinary(BinaryOp::Subtract, {ofZero, ofZero}, rangeOfLiteral(unary.operand));
  }
  case ExprKind::Binary: {
    const auto& binary = expr->as<BinaryExpr>();
    return rangeOfBinary(binary.op, rangeOfLiteral(binary.left), rangeOfLiteral(binary.right));
  }
  default: return {};
  }
}

LiteralRange rangeOfOperation(const Expr* expr) {
  const LiteralRange result = rangeOfLiteral(expr);
  if (ignoresHighBits(expr))
    return result;
  if (const auto* call = expr->tryAs<BuiltinCallExpr>())
    return unite(result, rangeOfArguments(*call));
  const auto* binary = expr->tryAs<BinaryExpr>();
  if (!binary)
    return result;
  const LiteralRange right = rangeOfLiteral(binary->right);
  // A shift's count is masked to the type's width.
  if ((binary->op == BinaryOp::ShiftLeft || binary->op == BinaryOp::ShiftRight) && right.high >= 32)
    return {-0x1p63, 0x1p63};
  return unite(result, unite(rangeOfLiteral(binary->left), right));
}

bool ignoresHighBits(const Expr* expr) {
  const auto* binary = expr->tryAs<BinaryExpr>();
  if (!binary)
    return expr->kind == ExprKind::Unary;
  if (binary->op == BinaryOp::ShiftLeft)
    return rangeOfLiteral(binary->right).high < 32;
  return binary->op != BinaryOp::Divide && binary->op != BinaryOp::Remainder && binary->op != BinaryOp::ShiftRight;
}

} // namespace dxilc::sema
