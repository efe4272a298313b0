#include "ir/buffer_access.h"

namespace dxilc::ir {
namespace {

bool usesRawOperations(Builder& builder, const BufferAccess& access) {
  return access.alignment != 0 && builder.module().target.shaderModel.atLeast(6, 2);
}

Value maskOf(Builder& builder, size_t count) { return builder.int8(static_cast<u8>(lowBits(static_cast<u32>(count)))); }

} // namespace

Value BufferAccess::load(Builder& builder, Type scalar, u32 count) const {
  const auto [first, second] = coordinates;
  if (!usesRawOperations(builder, *this))
    return builder.dxil(Op::BufferLoad, scalar, {handle, first, second});
  return builder.dxil(Op::RawBufferLoad, scalar,
                      {handle, first, second, maskOf(builder, count), builder.int32(alignment)});
}

void BufferAccess::store(Builder& builder, Values values) const {
  const Type scalar = builder.typeOf(values[0]);
  const auto at = [&](u32 i) { return i < values.size() ? values[i] : builder.undef(scalar); };
  const auto [first, second] = coordinates;
  const Value mask = maskOf(builder, values.size());
  const std::array operands{handle, first, second, at(0), at(1), at(2), at(3), mask, builder.int32(alignment)};
  if (usesRawOperations(builder, *this))
    builder.dxil(Op::RawBufferStore, scalar, operands);
  else
    builder.dxil(Op::BufferStore, scalar, Values(operands).first(operands.size() - 1));
}

Value resourceAtomic(Builder& builder, Value handle, Values coordinates, ops::AtomicOp op, Value value,
                     Value expected) {
  const auto at = [&](u32 i) { return i < coordinates.size() ? coordinates[i] : builder.undef(Scalar::I32); };
  const Type type = builder.typeOf(value);
  if (expected)
    return builder.dxil(Op::AtomicCompareExchange, type, {handle, at(0), at(1), at(2), expected, value});
  return builder.dxil(Op::AtomicBinOp, type, {handle, builder.int32(static_cast<u32>(op)), at(0), at(1), at(2), value});
}

} // namespace dxilc::ir
