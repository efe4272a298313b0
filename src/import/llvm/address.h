#pragma once

#include "import/llvm/pointers.h"

#include <numeric>

namespace dxilc::llvm_import {

/// Adds `count * scale` to a sum, without instructions that do nothing.
inline Value addScaled(ir::Builder& builder, Value sum, Value count, i64 scale) {
  const Value zero = builder.int32(0);
  if (scale == 0 || count == zero)
    return sum;
  const Value term = scale == 1 ? count : builder.binary(ir::Op::Mul, count, builder.int32(static_cast<u32>(scale)));
  return sum == zero ? term : builder.binary(ir::Op::Add, sum, term);
}

inline i64 floorDivide(i64 dividend, i64 divisor) { return dividend / divisor - (dividend % divisor < 0); }
inline u32 floorRemainder(i64 dividend, i64 divisor) {
  return static_cast<u32>(dividend - floorDivide(dividend, divisor) * divisor);
}

inline constexpr u32 constantRowSize = 16;

/// A pointer at run time: `base + steps * stride` bytes into its root.
struct Address {
  /// The number of the root.
  Value root;
  /// For a resource: its handle, and the index or the coordinates that the pointer was made with.
  Value range, index;
  std::array<Value, 3> element;
  Value steps;
  i64 base = 0;
  u32 stride = 0;
  /// What the access promises of the whole offset.
  u32 alignment = 1;

  Address plus(i64 bytes) const {
    Address moved = *this;
    moved.base += bytes;
    moved.alignment = static_cast<u32>(std::gcd(i64{alignment}, bytes));
    return moved;
  }

  Address plus(ir::Builder& builder, Value count, i64 scale) const {
    Address moved = *this;
    moved.stride = static_cast<u32>(std::gcd(i64{stride}, scale));
    moved.steps = addScaled(builder, addScaled(builder, builder.int32(0), steps, stride / moved.stride), count,
                            scale / moved.stride);
    moved.alignment = static_cast<u32>(std::gcd(i64{alignment}, scale));
    return moved;
  }

  /// It keeps the alignment, which the access promises of the sum.
  Address plusBytes(ir::Builder& builder, Value bytes) const {
    const std::optional<u64> known = builder.constants().bitsOf(bytes);
    Address moved = known ? plus(static_cast<i64>(*known)) : plus(builder, bytes, 1);
    moved.alignment = alignment;
    return moved;
  }

  bool isAligned(u32 size) const { return stride % size == 0 ? base % size == 0 : alignment % size == 0; }

  /// The offset in units, rounded down. Needs: a unit that divides the stride.
  Value offsetIn(ir::Builder& builder, u32 unit) const {
    const Value varying = addScaled(builder, builder.int32(0), steps, stride / unit);
    return addScaled(builder, varying, builder.int32(static_cast<u32>(floorDivide(base, unit))), 1);
  }

  std::array<Value, PointerPart::Count> parts() const {
    return {root, range, index, element[0], element[1], element[2], steps};
  }
  static Address of(Values parts, const Origin& origin) {
    return {parts[0], parts[1], parts[2], {parts[3], parts[4], parts[5]}, parts[6], origin.base, origin.stride};
  }
  static Address startOf(ir::Builder& builder, u32 root, u32 range = 0) {
    const Value zero = builder.int32(0);
    return {builder.int32(root), builder.int32(range), zero, {zero, zero, zero}, zero};
  }
};

} // namespace dxilc::llvm_import
