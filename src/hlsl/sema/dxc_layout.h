#pragma once

// Where DXC's layout of constant buffers strays from the rule of rows by accident. Applications fill their buffers by
// it. Each has a snapshot, tests/snapshots/habits/layout-*.hlsl.

#include "hlsl/sema/layout.h"

namespace dxilc::sema::dxc {

/// The last vector of a matrix has four bytes for each 16-bit element.
constexpr u32 sizeInLastVector(Scalar scalar) { return std::max(storageSize(scalar), 4U); }

/// To choose where a struct's field starts, a matrix is taken to have the default orientation and no padding, and an
/// enum of any width is aligned as an int.
inline u32 startOfField(const Layouts& rows, u32 end, const Type* type) {
  const u32 size = storageSize(type->scalar) * type->components();
  if (type->is(TypeKind::Enum) && end % layoutRowSize + size <= layoutRowSize)
    return alignUp(end, 4U);
  return rows.startInRows(end, type->plain, size);
}

/// A structured buffer, unlike other resources, takes the room of one of its elements.
inline bool takesRoomOfElement(const Type* type) {
  using enum ObjectKind;
  return type->is(StructuredBuffer) || type->is(RWStructuredBuffer) || type->is(AppendStructuredBuffer) ||
         type->is(ConsumeStructuredBuffer) || type->is(RasterizerOrderedStructuredBuffer);
}

/// An array's size is that of its rows less the last one's padding, which for an empty array is negative. So what
/// follows may start before it, though here never within what came before.
inline u32 endOfEmptyArray(Layouts& rows, u32 earlierEnd, const Type* array) {
  const u32 padding = rows.strideOf(array->element) - rows.of(array->element).size;
  const u32 start = alignUp(earlierEnd, layoutRowSize);
  return start - std::min(padding, start - earlierEnd);
}

} // namespace dxilc::sema::dxc
