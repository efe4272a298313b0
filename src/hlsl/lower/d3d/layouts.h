#pragma once

// Where the bytes of a type lie in each kind of buffer. Objects take no room.

#include "hlsl/lower/core/shape.h"
#include "hlsl/sema/tree.h"

namespace dxilc::lower {

/// A constant buffer is read in rows of this many bytes.
constexpr u32 constantRowSize = 16;

/// The bytes that a scalar takes in any buffer: four for a bool and for minimum precision.
constexpr u32 storageSize(Scalar scalar) {
  return scalar == Scalar::Bool || sema::isMinPrecision(scalar) ? 4 : sema::bitWidth(scalar) / 8;
}

/// The 32-bit type that stands for a bool or for minimum precision in a buffer. Other scalars stand for themselves.
constexpr Scalar storageScalar(Scalar scalar) {
  switch (scalar) {
  case Scalar::Bool:
  case Scalar::Min16UInt: return Scalar::UInt;
  case Scalar::Min16Int: return Scalar::Int;
  case Scalar::Min16Float: return Scalar::Float;
  default: return scalar;
  }
}

struct Layout {
  struct Offsets {
    u32 constant, packed;
    /// How many resources come before the member.
    u32 resources;
  };

  /// In a constant buffer, up to the last byte.
  u32 constantSize = 0;
  /// In a structured or byte-address buffer, where types are packed as in C.
  u32 packedSize = 0;
  u32 packedAlignment = 1;
  u32 resources = 0;
  /// Of a struct, for each member of its Shape.
  std::span<const Offsets> members;

  /// The distance between the elements of an array in a constant buffer.
  u32 constantStride() const { return alignUp(constantSize, constantRowSize); }

  /// Sizes stop growing here.
  static constexpr u32 maxSize = 1U << 30;
};

class Layouts {
public:
  Layouts(const sema::Program& program, bool native16Bit, Shapes& shapes, Arena& arena)
      : program_(program), native16Bit_(native16Bit), shapes_(shapes), arena_(arena) {}

  Layout of(const Type* type);
  bool isRowMajor(const Type* matrix) const { return program_.isRowMajor(matrix); }
  /// The distance in a constant buffer between the rows of a row-major matrix, or else between its columns.
  u32 constantMatrixStride(const Type* matrix) const;

  /// Gives each variable of a cbuffer, a tbuffer or $Globals its offset, and returns the buffer's size.
  u32 placeVariables(std::span<const sema::Variable* const> variables, std::span<u32> offsets);

private:
  Layout ofNumeric(const Type* type) const;
  Layout ofStruct(const Type* type);
  u32 alignConstant(u32 offset, const Type* type, u32 size, bool needsNewRow) const;

  const sema::Program& program_;
  bool native16Bit_;
  Shapes& shapes_;
  Arena& arena_;
  HashMap<const sema::Record*, Layout> structs_;
};

} // namespace dxilc::lower
