#include "hlsl/lower/d3d/layouts.h"

#include <algorithm>

namespace dxilc::lower {
namespace {

u32 cappedSize(u64 size) { return static_cast<u32>(std::min<u64>(size, Layout::maxSize)); }

/// From packoffset, or from register(c...) in $Globals. There DXC takes the last register, of whatever kind.
std::optional<u32> explicitOffset(const sema::Variable& variable) {
  const sema::Variable::Global& global = *variable.global;
  if (!global.buffer && !global.registers.empty())
    return cappedSize(u64{global.registers.back().number} * constantRowSize);
  return global.packOffset;
}

/// DXC includes matrices of bools.
bool countsAsMinPrecision(const Type* type) {
  return type->isNumeric() &&
         (sema::isMinPrecision(type->scalar) || (type->is(TypeKind::Matrix) && type->scalar == Scalar::Bool));
}

} // namespace

Layout Layouts::of(const Type* type) {
  if (type->isNumeric())
    return ofNumeric(type);
  if (type->is(TypeKind::Struct)) {
    if (const auto found = structs_.find(type->record); found != structs_.end())
      return found->second;
    const Layout layout = ofStruct(type);
    structs_.emplace(type->record, layout);
    return layout;
  }
  if (!type->is(TypeKind::Array))
    return {.resources = type->isResource()};

  const Layout element = of(type->element);
  const u64 count = type->count;
  return {.constantSize = count == 0 ? 0 : cappedSize(element.constantStride() * (count - 1) + element.constantSize),
          .packedSize = cappedSize(element.packedSize * count),
          .packedAlignment = element.packedAlignment,
          .resources = cappedSize(element.resources * count)};
}

Layout Layouts::ofNumeric(const Type* type) const {
  const u32 scalarSize = storageSize(type->scalar);
  Layout layout{.constantSize = scalarSize * type->components(),
                .packedSize = scalarSize * type->components(),
                .packedAlignment = scalarSize};
  if (type->is(TypeKind::Matrix)) {
    // DXC reserves four bytes for each 16-bit element of the last vector.
    const u32 vectors = isRowMajor(type) ? type->rows : type->columns;
    layout.constantSize =
        constantMatrixStride(type) * (vectors - 1) + type->components() / vectors * std::max(scalarSize, 4U);
  }
  return layout;
}

u32 Layouts::constantMatrixStride(const Type* matrix) const {
  return alignUp(storageSize(matrix->scalar) * (isRowMajor(matrix) ? matrix->columns : matrix->rows), constantRowSize);
}

Layout Layouts::ofStruct(const Type* type) {
  const std::span<const Member> members = shapes_.members(type);
  const std::span<Layout::Offsets> offsets = arena_.array<Layout::Offsets>(members.size());
  Layout layout{.members = offsets};
  for (size_t i = 0; i < members.size(); ++i) {
    const Type* memberType = members[i].type;
    const Layout member = of(memberType);
    // To choose where a matrix starts, DXC takes a field to have the default orientation.
    offsets[i] = {memberType->is(TypeKind::Object)
                      ? layout.constantSize
                      : alignConstant(layout.constantSize, memberType->plain, member.packedSize, false),
                  alignUp(layout.packedSize, member.packedAlignment), layout.resources};
    layout.constantSize = cappedSize(u64{offsets[i].constant} + member.constantSize);
    layout.packedSize = cappedSize(u64{offsets[i].packed} + member.packedSize);
    layout.packedAlignment = std::max(layout.packedAlignment, member.packedAlignment);
    layout.resources = cappedSize(u64{layout.resources} + member.resources);
  }
  layout.packedSize = alignUp(layout.packedSize, layout.packedAlignment);
  return layout;
}

/// Aggregates and matrices of several vectors start a row. Anything else does so only if it would straddle two.
u32 Layouts::alignConstant(u32 offset, const Type* type, u32 size, bool needsNewRow) const {
  needsNewRow |= type->isAggregate() || offset % constantRowSize + size > constantRowSize ||
                 (type->is(TypeKind::Matrix) && (isRowMajor(type) ? type->rows : type->columns) > 1);
  return alignUp(offset, needsNewRow ? constantRowSize : storageSize(type->scalar));
}

u32 Layouts::placeVariables(std::span<const sema::Variable* const> variables, std::span<u32> offsets) {
  u32 end = 0;
  for (const sema::Variable* variable : variables)
    if (const std::optional<u32> offset = explicitOffset(*variable))
      end = std::max(end, cappedSize(u64{*offset} + of(variable->type).constantSize));

  // Minimum precision does not share a row with full precision. DXC overlooks what arrays and structs end in.
  bool rowIsMinPrecision = false;
  for (size_t i = 0; i < variables.size(); ++i) {
    const Type* type = variables[i]->type;
    const u32 size = of(type).constantSize;
    const std::optional<u32> offset = explicitOffset(*variables[i]);
    offsets[i] = offset.value_or(end);
    if (offset || size == 0)
      continue;
    const bool wasMinPrecision = rowIsMinPrecision;
    if (!type->is(TypeKind::Array))
      rowIsMinPrecision = !native16Bit_ && countsAsMinPrecision(type);
    offsets[i] = alignConstant(end, type, size, rowIsMinPrecision != wasMinPrecision);
    end = cappedSize(u64{offsets[i]} + size);
  }
  return end;
}

} // namespace dxilc::lower
