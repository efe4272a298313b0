#include "hlsl/lower/vulkan/layout.h"

#include "hlsl/sema/layout.h"

#include <numeric>

namespace dxilc::lower::vulkan {

namespace {

using sema::layoutRowSize;

constexpr bool padsToRows(Packing packing) { return packing >= Packing::Std140; }
constexpr bool relaxesVectors(Packing packing) {
  return packing == Packing::Relaxed430 || packing == Packing::Relaxed140 || packing == Packing::Rows;
}

/// Sizes stop growing where Types refuses them.
u32 cappedSize(u64 size) { return static_cast<u32>(std::min<u64>(size, 1U << 31)); }

} // namespace

Packing packingOfConstants(ops::BufferLayout layout) {
  constexpr std::array packings{Packing::Relaxed140, Packing::Std140, Packing::Rows, Packing::Scalar};
  return packings[static_cast<u32>(layout)];
}

Packing packingOfStorage(ops::BufferLayout layout) {
  constexpr std::array packings{Packing::Relaxed430, Packing::Std430, Packing::Scalar, Packing::Scalar};
  return packings[static_cast<u32>(layout)];
}

std::vector<Part> partsOf(Shapes& shapes, const Type* structType) {
  std::vector<Part> parts;
  for (const Member& member : shapes.members(structType)) {
    const sema::Field* field = member.field;
    parts.push_back(field ? Part{member.type, field->name, field->loc, field->attributes,
                                 sema::numberOf(field->attributes, sema::AttributeKind::VkOffset)}
                          : Part{member.type, {}, structType->record->loc});
  }
  return parts;
}

Extent Layouts::of(const Type* type, Packing packing) {
  if (type->isNumeric())
    return ofNumeric(type, packing);
  if (type->is(TypeKind::Array))
    return ofArray(type->element, type->count, packing);
  if (type->is(TypeKind::Struct))
    return ofStruct(type, packing).extent;
  const sema::Layout data = sema::layoutOfSpirvData(type);
  return {data.size, data.alignment};
}

Extent Layouts::ofNumeric(const Type* type, Packing packing) const {
  const u32 scalar = sema::storageSize(type->scalar);
  const u32 vectors = isTrueMatrix(type) || packing == Packing::Rows ? sema::vectorCountOf(program_, type) : 1;
  const u32 bytes = scalar * type->components() / vectors;
  if (packing == Packing::Scalar || (packing == Packing::Rows && vectors == 1))
    return {bytes * vectors, scalar, bytes};
  const u32 alignment = std::bit_ceil(bytes);
  if (vectors == 1)
    return {bytes, alignment};
  const u32 stride = padsToRows(packing) ? alignUp(alignment, layoutRowSize) : alignment;
  if (packing == Packing::Rows)
    return {stride * (vectors - 1) + bytes, layoutRowSize, stride,
            isTrueMatrix(type) && sema::isFloat(type->scalar) && program_.isRowMajor(type) ? stride - bytes : 0};
  return {stride * vectors, stride, stride};
}

Extent Layouts::ofArray(const Type* element, u32 count, Packing packing) {
  const Extent one = of(element, packing);
  const u32 alignment = padsToRows(packing) ? alignUp(one.alignment, layoutRowSize) : one.alignment;
  const u32 stride = alignUp(std::max(one.size, 1U), alignment);
  const u32 last = packing == Packing::Rows && one.size != 0 ? one.size : stride;
  return {count == 0 ? 0 : cappedSize(u64{stride} * (count - 1) + last), alignment, stride, one.reserved};
}

const Arrangement& Layouts::ofStruct(const Type* type, Packing packing) {
  if (const auto known = structs_.find({type->record, packing}); known != structs_.end())
    return known->second;
  Arrangement arrangement = arrange(partsOf(shapes_, type), packing);
  return structs_[{type->record, packing}] = std::move(arrangement);
}

u32 Layouts::startOf(const Type* type, u32 end, Packing packing) {
  const Extent extent = of(type, packing);
  if (!isVectorLike(type) || !relaxesVectors(packing))
    return alignUp(end, extent.alignment);
  const u32 scalar = sema::storageSize(type->scalar);
  const u32 start = alignUp(end, scalar <= 4 ? scalar : extent.alignment);
  return start % layoutRowSize + extent.size > layoutRowSize ? alignUp(start, layoutRowSize) : start;
}

Arrangement Layouts::arrange(std::span<const Part> parts, Packing packing) {
  Arrangement whole{{.alignment = padsToRows(packing) ? layoutRowSize : 1}};
  u32 end = 0;
  for (const Part& part : parts) {
    const Extent extent = of(part.type, packing);
    whole.offsets.push_back(part.offset.value_or(startOf(part.type, end, packing)));
    if (whole.offsets.back() - end < std::exchange(whole.extent.reserved, extent.reserved))
      diagnostics_.fatal(
          part.loc, "in Vulkan, '{}' cannot share the last row of a row-major matrix; add a column to that", part.name);
    end = cappedSize(u64{whole.offsets.back()} + extent.size);
    whole.extent.size = std::max(whole.extent.size, end);
    whole.extent.alignment = std::max(whole.extent.alignment, extent.alignment);
  }
  if (packing != Packing::Rows)
    whole.extent.size = alignUp(whole.extent.size, whole.extent.alignment);
  if (std::ranges::any_of(parts, [](const Part& part) { return part.offset.has_value(); }))
    checkGivenOffsets(parts, whole.offsets, packing);
  return whole;
}

void Layouts::placeAfterRegisters(std::span<Part> parts, Packing packing) {
  u32 end = 0;
  for (const Part& part : parts)
    if (part.offset)
      end = std::max(end, cappedSize(u64{*part.offset} + of(part.type, packing).size));
  for (Part& part : parts) {
    if (!part.offset) {
      part.offset = startOf(part.type, end, packing);
      end = cappedSize(u64{*part.offset} + of(part.type, packing).size);
    }
  }
}

void Layouts::checkGivenOffsets(std::span<const Part> parts, std::span<const u32> offsets, Packing packing) {
  // Direct3D's layout needs a device that takes scalar layouts.
  const Packing demanded = packing == Packing::Rows ? Packing::Scalar : packing;
  std::vector<size_t> order(parts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return offsets[i]; });
  for (u64 end = 0; const size_t i : order) {
    if (offsets[i] < end || startOf(parts[i].type, offsets[i], demanded) != offsets[i])
      diagnostics_.fatal(parts[i].loc, "'{}' cannot start at byte {}: it would {}", parts[i].name, offsets[i],
                         offsets[i] < end ? "overlap another member" : "not be aligned as the layout demands");
    end = u64{offsets[i]} + of(parts[i].type, packing).size;
  }
}

} // namespace dxilc::lower::vulkan
