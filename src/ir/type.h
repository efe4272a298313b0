#pragma once

#include "base/integers.h"

#include <string_view>

namespace dxilc::ir {

/// DXIL's own types. Integers have no sign: the operation decides. Bool is never in memory that outlives the
/// optimiser, and I8 is only for the constant operands of DXIL operations.
enum class Scalar : u8 {
  Void,
  Bool,
  I8,
  I16,
  I32,
  I64,
  F16,
  F32,
  F64,
  Handle,
  NodeHandle,
  NodeRecordHandle,
  HitObject,
  /// The several results of one operation, which only Extract reads.
  Tuple,
  /// A type that only the target understands. Its lanes say which. For Vulkan it is a pointer or a type of inline
  /// SPIR-V: see Declarations. For DXIL it is a matrix of linear algebra: see Interface::matrixTypes.
  Foreign
};

/// A scalar, or a native vector. A Scalar converts to its Type.
class Type {
public:
  static constexpr u32 maxLanes = 4095;

  constexpr Type(Scalar scalar = Scalar::Void, u32 lanes = 0) : bits_(static_cast<u32>(scalar) | lanes << 4) {}
  static constexpr Type fromBits(u32 bits) { return {static_cast<Scalar>(bits & 15), bits >> 4}; }

  constexpr Scalar scalar() const { return static_cast<Scalar>(bits_ & 15); }
  /// Zero for a scalar, since LLVM tells `float` from `<1 x float>`.
  constexpr u32 lanes() const { return bits_ >> 4; }
  constexpr u32 bits() const { return bits_; }

  constexpr bool isInteger() const { return scalar() >= Scalar::Bool && scalar() <= Scalar::I64; }
  constexpr bool isFloat() const { return scalar() >= Scalar::F16 && scalar() <= Scalar::F64; }
  /// The bits in one lane of a number.
  constexpr unsigned width() const {
    constexpr u8 widths[16] = {0, 1, 8, 16, 32, 64, 16, 32, 64};
    return widths[bits_ & 15];
  }

  friend constexpr bool operator==(Type a, Type b) { return a.bits_ == b.bits_; }

private:
  u16 bits_;
};

constexpr Scalar integerOfWidth(unsigned width) {
  return width == 64 ? Scalar::I64 : width == 32 ? Scalar::I32 : Scalar::I16;
}

} // namespace dxilc::ir
