#include "hlsl/lower/core/arithmetic.h"

#include "hlsl/lower/core/long_vectors.h"

#include <numeric>

namespace dxilc::lower {
namespace {

using ir::Predicate;
using sema::BinaryOp;

/// Picks among the floating-point, signed and unsigned forms of an operation.
template <class T> T byScalar(Scalar scalar, T forFloat, T forSigned, T forUnsigned) {
  return sema::isFloat(scalar) ? forFloat : sema::isSignedInteger(scalar) ? forSigned : forUnsigned;
}

Predicate predicateOf(BinaryOp op, Scalar scalar) {
  switch (op) {
  case BinaryOp::Less: return byScalar(scalar, Predicate::FLt, Predicate::SLt, Predicate::ULt);
  case BinaryOp::Greater: return byScalar(scalar, Predicate::FGt, Predicate::SGt, Predicate::UGt);
  case BinaryOp::LessEqual: return byScalar(scalar, Predicate::FLe, Predicate::SLe, Predicate::ULe);
  case BinaryOp::GreaterEqual: return byScalar(scalar, Predicate::FGe, Predicate::SGe, Predicate::UGe);
  case BinaryOp::Equal: return sema::isFloat(scalar) ? Predicate::FEq : Predicate::Eq;
  default: return sema::isFloat(scalar) ? Predicate::FUNe : Predicate::Ne;
  }
}

Op operationOf(BinaryOp op, Scalar scalar) {
  switch (op) {
  case BinaryOp::Add: return sema::isFloat(scalar) ? Op::FAdd : Op::Add;
  case BinaryOp::Subtract: return sema::isFloat(scalar) ? Op::FSub : Op::Sub;
  case BinaryOp::Multiply: return sema::isFloat(scalar) ? Op::FMul : Op::Mul;
  case BinaryOp::Divide: return byScalar(scalar, Op::FDiv, Op::DivS, Op::DivU);
  case BinaryOp::Remainder: return byScalar(scalar, Op::FRem, Op::RemS, Op::RemU);
  case BinaryOp::ShiftLeft: return Op::Shl;
  case BinaryOp::ShiftRight: return sema::isSignedInteger(scalar) ? Op::ShrS : Op::ShrU;
  case BinaryOp::BitAnd:
  case BinaryOp::LogicalAnd: return Op::And;
  case BinaryOp::BitXor: return Op::Xor;
  default: return Op::Or;
  }
}

Op conversionOf(Scalar from, Scalar to) {
  const bool widens = sema::bitWidth(to) > sema::bitWidth(from);
  if (sema::isFloat(from))
    return byScalar(to, widens ? Op::FExt : Op::FTrunc, Op::FloatToS, Op::FloatToU);
  if (sema::isFloat(to))
    return sema::isSignedInteger(from) ? Op::SToFloat : Op::UToFloat;
  return !widens ? Op::Trunc : sema::isSignedInteger(from) ? Op::SExt : Op::ZExt;
}

Value numberOfType(Context& context, ir::Type type, double number) {
  return type.isFloat() ? context.builder.floating(type, number)
                        : context.builder.constant(type, static_cast<u64>(static_cast<i64>(number)));
}

} // namespace

Value constantOf(Context& context, Scalar scalar, sema::Number number) {
  return sema::isFloat(scalar) ? context.builder.floating(context.irType(scalar), number.real())
                               : context.builder.constant(context.irType(scalar), number.bits);
}

Value numberOf(Context& context, Scalar scalar, double number) {
  return numberOfType(context, context.irType(scalar), number);
}

Value numberLike(Context& context, Value value, Scalar scalar, double number) {
  return numberOfType(context, typeLike(context, value, scalar), number);
}

Value convert(Context& context, Value value, Scalar from, Scalar to) {
  if (context.irType(from) == context.irType(to))
    return value;
  if (to == Scalar::Bool)
    return binary(context, BinaryOp::NotEqual, from, value, context.builder.zero(typeLike(context, value, from)));
  return context.builder.cast(conversionOf(from, to), value, typeLike(context, value, to));
}

Values convert(Context& context, Values values, Scalar from, Scalar to) {
  if (context.irType(from) == context.irType(to))
    return values;
  return context.generate(values.size(), [&](u32 i) { return convert(context, values[i], from, to); });
}

Values convertEach(Context& context, const Type* shape, Values values, Scalar from, Scalar to) {
  const auto convertOne = [&](Value value) { return convert(context, value, from, to); };
  return context.irType(from) == context.irType(to) ? values : mapComponents(context, shape, convertOne, values);
}

Value binary(Context& context, BinaryOp op, Scalar scalar, Value left, Value right) {
  ir::Builder& builder = context.builder;
  if (sema::isComparison(op))
    return builder.compare(predicateOf(op, scalar), left, right);
  if (op == BinaryOp::ShiftLeft || op == BinaryOp::ShiftRight)
    right = builder.binary(Op::And, right, builder.constant(builder.typeOf(right), builder.typeOf(left).width() - 1));
  const Op operation = operationOf(op, scalar);
  return context.atPrecisionOf(scalar, operation, builder.binary(operation, left, right));
}

Value negate(Context& context, Scalar scalar, Value value) {
  return binary(context, BinaryOp::Subtract, scalar, numberLike(context, value, scalar, -0.0), value);
}

Value complement(Context& context, Value value) {
  ir::Builder& builder = context.builder;
  return builder.binary(Op::Xor, value, builder.constant(builder.typeOf(value), ~u64{0}));
}

Value pick(Context& context, Values choices, Value index) {
  ir::Builder& builder = context.builder;
  if (const std::optional<u64> known = context.bitsOf(index))
    return choices[*known < choices.size() ? *known : 0];
  Value picked = choices[0];
  for (u32 i = 1; i < choices.size(); ++i)
    if (choices[i] != picked)
      picked = builder.select(builder.compare(Predicate::Eq, index, builder.int32(i)), choices[i], picked);
  return picked;
}

Value scaleAndOffset(Context& context, Value value, u32 scale, u32 offset) {
  ir::Builder& builder = context.builder;
  if (!value)
    return builder.int32(offset);
  if (scale != 1)
    value = builder.binary(Op::Mul, value, builder.int32(scale));
  return offset == 0 ? value : builder.binary(Op::Add, value, builder.int32(offset));
}

LinearIndex LinearIndex::plus(Context& context, Value index, u32 stride) const {
  if (index.isConstant())
    return plus(static_cast<u32>(context.bitsOf(index).value_or(0)) * stride);
  if (!variable)
    return {index, stride, offset};
  const u32 common = std::max(std::gcd(scale, stride), 1U);
  const Value earlier = scaleAndOffset(context, variable, scale / common, 0);
  return {context.builder.binary(Op::Add, earlier, scaleAndOffset(context, index, stride / common, 0)), common, offset};
}

LinearIndex LinearIndex::scaled(Context& context) const {
  return variable ? LinearIndex{scaleAndOffset(context, variable, scale, 0), 1, offset} : *this;
}

} // namespace dxilc::lower
