#pragma once

// Where the bytes of a type lie in a buffer.

#include "base/hash_map.h"
#include "hlsl/sema/tree.h"

namespace dxilc::sema {

enum class LayoutRule : u8 {
  /// As in C. It is what `sizeof` measures.
  Packed,
  /// A constant buffer's: aggregates, and the vectors of a matrix, each start a row, and a vector straddles none.
  Rows
};

constexpr u32 layoutRowSize = 16;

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

constexpr u32 storageSize(Scalar scalar) { return bitWidth(storageScalar(scalar)) / 8; }

/// How many vectors a number is stored as: the rows of a row-major matrix, the columns of another, or else one.
inline u32 vectorCountOf(const Program& program, const Type* type) {
  return type->is(TypeKind::Matrix) && !program.isRowMajor(type) ? type->columns : type->rows;
}

/// Whether the field has storage of its own, or is the first of the bit-fields that share some.
inline bool startsMember(const Field& field) { return field.bitOffset == 0; }

/// Calls `visit(type, field)` for each part of a struct that has storage. The base comes first, and has no field.
template <class Visit> void forEachMember(const Record& record, Visit&& visit) {
  if (record.base)
    visit(record.base, nullptr);
  for (const Field& field : record.fields)
    if (startsMember(field))
      visit(field.type, &field);
}

struct Layout {
  /// Packed, it is a multiple of the alignment. In rows, it ends at the last byte.
  u32 size = 0;
  /// Of its widest scalar.
  u32 alignment = 1;
  /// Of each member of a struct.
  std::span<const u32> offsets;

  /// Sizes stop growing here.
  static constexpr u32 maxSize = 0 - layoutRowSize;
  static constexpr u32 capped(u64 size) { return size < maxSize ? static_cast<u32>(size) : maxSize; }
};

/// Of a buffer pointer or a type of inline SPIR-V, by any rule.
Layout layoutOfSpirvData(const Type* type);

/// Remembers each struct, since a few lines can describe one with billions of leaves.
class Layouts {
public:
  Layouts(const Program& program, LayoutRule rule) : program_(program), rule_(rule) {}

  Layout of(const Type* type);
  /// The distance between the elements of an array.
  u32 strideOf(const Type* element) { return strideOf(of(element).size); }
  /// The distance between the rows of a row-major matrix, or else between its columns.
  u32 vectorStrideOf(const Type* matrix) const;
  /// Where `size` bytes of a type start, after something that ends at `end`, by the rule of rows.
  u32 startInRows(u32 end, const Type* type, u32 size) const;

private:
  u32 strideOf(u32 size) const { return rule_ == LayoutRule::Rows ? alignUp(size, layoutRowSize) : size; }
  Layout ofNumeric(const Type* type) const;
  Layout ofStruct(const Record& record);
  u32 startOfMember(u32 end, const Type* type, const Layout& layout) const;

  const Program& program_;
  LayoutRule rule_;
  Arena arena_;
  HashMap<const Record*, Layout> structs_;
};

/// What sizeof gives.
inline u32 byteSize(const Program& program, const Type* type) {
  return Layouts(program, LayoutRule::Packed).of(type).size;
}

} // namespace dxilc::sema
