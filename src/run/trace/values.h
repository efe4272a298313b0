#pragma once

#include "run/trace/types.h"

namespace dxilc::trace {

/// One scalar of a variable.
struct Cell {
  u64 bits = 0;
  /// Of the register or memory that it came from, which for a bool or a minimum precision may not be its type's. It is
  /// zero where there is no value.
  u8 width = 0;

  bool hasValue() const { return width != 0; }
  bool operator==(const Cell&) const = default;
};

/// A value, or a part of one.
struct ValueView {
  /// Of the whole value.
  const Type& root;
  std::span<const Cell> cells;
  const Type* type = &root;
  u64 offset = 0;
  /// As in Type::Member.
  u8 firstBit = 0;
  u8 bitCount = 0;

  ValueView member(const Type::Member& member) const;
  ValueView element(u64 index) const;
};

/// As "(1, 2)" for a vector, "[1, 2]" for an array, "{a = 1, b = no value}" for a struct, and a matrix by rows.
std::string spell(const ValueView& value);

/// A scalar, a vector or a matrix.
struct NamedPart {
  /// As "[2].colour".
  std::string path;
  ValueView value;
};

/// The parts that hold any of the cells at these offsets, which are in ascending order.
std::vector<NamedPart> partsHolding(const ValueView& value, std::span<const u64> offsets);

} // namespace dxilc::trace
