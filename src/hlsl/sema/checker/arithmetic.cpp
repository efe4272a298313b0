#include "base/conversions.h"
#include "hlsl/sema/checker/constants.h"

#include <cmath>

namespace dxilc::sema {
namespace {

Number wrapInteger(u64 bits, Scalar scalar) {
  const u32 width = bitWidth(scalar);
  return {isSignedInteger(scalar) ? static_cast<u64>(signExtend(bits, width)) : bits & lowBits(width)};
}

/// Minimum precision is left to lowering, which knows how wide it is.
u32 foldingWidth(Scalar real) { return real == Scalar::Min16Float ? 32 : bitWidth(real); }

Number roundReal(double value, Scalar scalar) { return Number::ofReal(roundToWidth(value, foldingWidth(scalar))); }

template <class T> Number compareNumbers(BinaryOp op, T a, T b) {
  switch (op) {
  case BinaryOp::Less: return {a < b};
  case BinaryOp::Greater: return {a > b};
  case BinaryOp::LessEqual: return {a <= b};
  case BinaryOp::GreaterEqual: return {a >= b};
  case BinaryOp::Equal: return {a == b};
  default: return {a != b};
  }
}

double foldReals(BinaryOp op, double a, double b) {
  switch (op) {
  case BinaryOp::Add: return a + b;
  case BinaryOp::Subtract: return a - b;
  case BinaryOp::Multiply: return a * b;
  case BinaryOp::Divide: return a / b;
  default: return std::fmod(a, b);
  }
}

u64 divideIntegers(bool wantsQuotient, bool isSigned, Number a, Number b) {
  if (!isSigned)
    return wantsQuotient ? a.bits / b.bits : a.bits % b.bits;
  if (b.integer() == -1)
    return wantsQuotient ? 0 - a.bits : 0;
  return static_cast<u64>(wantsQuotient ? a.integer() / b.integer() : a.integer() % b.integer());
}

u64 foldIntegers(BinaryOp op, Scalar scalar, Number a, Number b) {
  const u64 count = b.bits & (bitWidth(scalar) - 1);
  switch (op) {
  case BinaryOp::Add: return a.bits + b.bits;
  case BinaryOp::Subtract: return a.bits - b.bits;
  case BinaryOp::Multiply: return a.bits * b.bits;
  case BinaryOp::Divide:
  case BinaryOp::Remainder: return divideIntegers(op == BinaryOp::Divide, isSignedInteger(scalar), a, b);
  case BinaryOp::ShiftLeft: return a.bits << count;
  case BinaryOp::ShiftRight: return isSignedInteger(scalar) ? static_cast<u64>(a.integer() >> count) : a.bits >> count;
  case BinaryOp::BitAnd:
  case BinaryOp::LogicalAnd: return a.bits & b.bits;
  case BinaryOp::BitXor: return a.bits ^ b.bits;
  default: return a.bits | b.bits;
  }
}

} // namespace

Number convertNumber(Number value, Scalar from, Scalar to) {
  if (to == Scalar::Bool)
    return {isFloat(from) ? value.real() != 0 : value.bits != 0};
  if (isFloat(from) && isFloat(to))
    return roundReal(value.real(), to);
  if (isFloat(from))
    return {realToInteger(value.real(), bitWidth(to), isSignedInteger(to))};
  if (isFloat(to))
    return Number::ofReal(integerToReal(value.bits, isSignedInteger(from), foldingWidth(to)));
  return wrapInteger(value.bits, to);
}

std::optional<Number> reinterpretNumber(Number value, Scalar from, Scalar to) {
  const u32 bits = isFloat(from) ? std::bit_cast<u32>(static_cast<float>(value.real())) : static_cast<u32>(value.bits);
  const auto real = std::bit_cast<float>(bits);
  if (bitWidth(from) != 32 || ((isFloat(from) || isFloat(to)) && std::isnan(real)))
    return std::nullopt;
  return isFloat(to) ? Number::ofReal(real) : wrapInteger(bits, to);
}

Number foldUnary(UnaryOp op, Scalar scalar, Number value) {
  if (op == UnaryOp::LogicalNot)
    return {value.bits ^ 1};
  if (isFloat(scalar))
    return Number::ofReal(-value.real());
  return wrapInteger(op == UnaryOp::Negate ? 0 - value.bits : ~value.bits, scalar);
}

std::optional<Number> foldBinary(BinaryOp op, Scalar scalar, Number a, Number b) {
  if (isComparison(op))
    return isFloat(scalar)           ? compareNumbers(op, a.real(), b.real())
           : isSignedInteger(scalar) ? compareNumbers(op, a.integer(), b.integer())
                                     : compareNumbers(op, a.bits, b.bits);
  if (isFloat(scalar))
    return roundReal(Number::ofResult(foldReals(op, a.real(), b.real())).real(), scalar);
  if ((op == BinaryOp::Divide || op == BinaryOp::Remainder) && b.bits == 0)
    return std::nullopt;
  return wrapInteger(foldIntegers(op, scalar, a, b), scalar);
}

std::optional<Number> foldFunction(Builtin builtin, Scalar scalar, Numbers arguments) {
  // These are the types whose values a literal cannot stand for.
  if (scalar == Scalar::Bool || scalar == Scalar::UInt64)
    return std::nullopt;
  const Scalar literal = isFloat(scalar) ? Scalar::LiteralFloat : Scalar::LiteralInt;
  const std::optional<Number> result = foldLiteralBuiltin(builtin, literal, arguments);
  return result ? std::optional(convertNumber(*result, literal, scalar)) : std::nullopt;
}

} // namespace dxilc::sema
