#include "hlsl/lower/core/bit_fields.h"

namespace dxilc::lower {
namespace {

Value resize(ir::Builder& builder, Value value, ir::Type type, bool isSigned) {
  const bool narrows = type.width() < builder.typeOf(value).width();
  return builder.cast(narrows ? Op::Trunc : isSigned ? Op::SExt : Op::ZExt, value, type);
}

Value shiftBy(ir::Builder& builder, Op op, Value value, u32 count) {
  return count == 0 ? value : builder.binary(op, value, builder.constant(builder.typeOf(value), count));
}

} // namespace

Value extractBitField(Context& context, Value unit, const sema::Field& field) {
  ir::Builder& builder = context.builder;
  const ir::Type type = builder.typeOf(unit);
  const bool isSigned = sema::isSignedInteger(field.type->scalar);
  const u32 width = std::min<u32>(field.bitWidth, type.width() - field.bitOffset);
  Value value;
  if (isSigned) {
    value = shiftBy(builder, Op::Shl, unit, type.width() - width - field.bitOffset);
    value = shiftBy(builder, Op::ShrS, value, type.width() - width);
  } else {
    value = shiftBy(builder, Op::ShrU, unit, field.bitOffset);
    value = builder.binary(Op::And, value, builder.constant(type, lowBits(width)));
  }
  return resize(builder, value, context.irType(field.type->scalar), isSigned);
}

Value insertBitField(Context& context, Value unit, const sema::Field& field, Value value) {
  ir::Builder& builder = context.builder;
  const ir::Type type = builder.typeOf(unit);
  const u64 mask = lowBits(field.bitWidth);
  value = builder.binary(Op::And, resize(builder, value, type, false), builder.constant(type, mask));
  const Value others = builder.binary(Op::And, unit, builder.constant(type, ~(mask << field.bitOffset)));
  return builder.binary(Op::Or, others, shiftBy(builder, Op::Shl, value, field.bitOffset));
}

} // namespace dxilc::lower
