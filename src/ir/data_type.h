#pragma once

#include "ops/operands.h"

#include <span>
#include <string_view>

namespace dxilc::ir {

struct DataType;

struct Field {
  /// A base class has its own name. Empty for the integer that holds a run of bit-fields.
  std::string_view name;
  const DataType* type = nullptr;
  /// From the start of its struct, by the rules of constant buffers, whichever kind of buffer holds the struct.
  u32 offset = 0;
  std::string_view semantic;
  /// Of the integer that holds them, from its lowest bit.
  std::span<const Field> bitFields;
  /// Not zero for one of `bitFields`, whose offset is in bits.
  u8 bitWidth = 0;
  bool precise = false;
  /// In a [raypayload] struct: four bits each for the caller, closest-hit, miss and any-hit, with read 1 and write 2.
  u16 payloadAccess = 0;
};

/// A type of the source, as reflection shows it. A struct is made once, so that its address identifies it.
struct DataType {
  enum Kind : u8 { Scalar, Vector, Matrix, Array, Struct, Resource };
  Kind kind = Scalar;
  /// Of a scalar, vector or matrix. A bool is I1, a minimum-precision type has 16 bits, and an enum is its integer.
  ops::ComponentType component = ops::ComponentType::Invalid;
  /// Of a matrix.
  u8 rows = 0, columns = 0;
  bool rowMajor = false;
  /// The lanes of a vector, or the elements of an array.
  u32 count = 0;
  /// Of an array, or the template argument of a resource if it has one.
  const DataType* element = nullptr;
  /// Of a struct, with namespaces and template arguments. Of a resource, its template's name, as in "RWTexture2D".
  std::string_view name;
  /// Of a struct. Its base class comes first, unless that is empty.
  std::span<const Field> fields;
  /// Of a struct: where its last byte ends, by the rules of constant buffers.
  u32 size = 0;
  /// Of a resource.
  ops::ResourceProperties properties;
};

} // namespace dxilc::ir
