#pragma once

#include "base/source_location.h"

#include <algorithm>
#include <span>
#include <string_view>

namespace dxilc::ir {

struct DebugType;

struct BitField {
  std::string_view name;
  const DebugType* type;
  u8 offset, width;
};

/// A part of a struct that has storage.
struct DebugMember {
  std::string_view name;
  const DebugType* type;
  SourceLoc loc;
  u32 firstSlot;
  /// In bits.
  u64 offset;
  bool isBase;
  /// If there are any, the member is the integer that holds them.
  std::span<const BitField> bitFields;
};

struct Enumerator {
  std::string_view name;
  i64 value;
};

/// A type of the source, as a debugger shows it. It is made once, so that its address identifies it. A value of it
/// is a list of slots, one for each scalar, with matrices in row order. Its bits are laid out as in C.
struct DebugType {
  enum Kind : u8 { Bool, Signed, Unsigned, Float, Enum, Vector, Matrix, Array, Struct, Typedef, Object };

  Kind kind;
  /// An array has none.
  std::string_view name;
  SourceLoc loc = SourceLoc::None;
  /// What a vector, matrix or array is made of, what an enum or a typedef stands for, or an object's type argument.
  const DebugType* element = nullptr;
  /// The elements of a vector, matrix or array. Zero for an array with no bound.
  u32 count = 0;
  /// Of a matrix.
  u32 rows = 0;
  u32 slots = 1;
  /// In bits. A number of minimum precision is smaller than its alignment.
  u64 size = 0;
  u32 alignment = 32;
  std::span<const DebugMember> members;
  std::span<const Enumerator> enumerators;

  bool isScalar() const { return kind <= Float; }
  /// The distance between two of them in an array.
  u64 stride() const { return (size + alignment - 1) / alignment * alignment; }
  /// Without typedefs.
  const DebugType& plain() const { return kind == Typedef ? element->plain() : *this; }
};

/// The part of a type that holds a slot.
struct DebugPart {
  /// A scalar or an object.
  const DebugType* type;
  /// In bits.
  u64 offset = 0;
};

/// Calls `step(outer, position)` for each member, element or component on the way down to the slot.
template <class Step> DebugPart partAt(const DebugType& whole, u32 slot, Step&& step) {
  DebugPart part{&whole};
  while (!part.type->isScalar() && part.type->kind != DebugType::Object) {
    const DebugType& outer = *part.type;
    if (outer.kind == DebugType::Struct) {
      const auto isAtOrBefore = [&](const DebugMember& member) { return member.firstSlot <= slot; };
      const auto member = std::ranges::partition_point(outer.members, isAtOrBefore) - 1;
      step(outer, static_cast<u32>(member - outer.members.begin()));
      slot -= member->firstSlot;
      part = {member->type, part.offset + member->offset};
      continue;
    }
    const u32 position = slot / outer.element->slots;
    if (outer.kind != DebugType::Enum && outer.kind != DebugType::Typedef)
      step(outer, position);
    slot %= outer.element->slots;
    part = {outer.element, part.offset + position * outer.element->stride()};
  }
  return part;
}

inline DebugPart partAt(const DebugType& whole, u32 slot) {
  return partAt(whole, slot, [](const DebugType&, u32) {});
}

} // namespace dxilc::ir
