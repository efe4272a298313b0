#include "hlsl/sema/layout.h"

#include "base/small_vector.h"
#include "hlsl/sema/dxc_layout.h"

#include <algorithm>
#include <bit>

namespace dxilc::sema {

Layout layoutOfSpirvData(const Type* type) {
  if (!type->is(ObjectKind::SpirvType))
    return type->is(ObjectKind::BufferPointer) ? Layout{8, 8} : Layout{};
  const std::vector<TemplateArgument> arguments = argumentsOfInlineSpirv(type);
  return {static_cast<u32>(arguments[1].value), std::bit_ceil(static_cast<u32>(arguments[2].value))};
}

Layout Layouts::of(const Type* type) {
  if (type->isNumeric())
    return ofNumeric(type);
  if (type->is(TypeKind::Struct)) {
    if (const auto found = structs_.find(type->record); found != structs_.end())
      return found->second;
    const Layout layout = ofStruct(*type->record);
    structs_.emplace(type->record, layout);
    return layout;
  }
  if (type->is(ObjectClass::Spirv))
    return layoutOfSpirvData(type);
  if (!type->is(TypeKind::Array))
    return {rule_ == LayoutRule::Rows && dxc::takesRoomOfElement(type) ? of(type->element).size : 0};
  const Layout element = of(type->element);
  return {type->count == 0 ? 0 : Layout::capped(u64{strideOf(element.size)} * (type->count - 1) + element.size),
          element.alignment};
}

u32 Layouts::vectorStrideOf(const Type* matrix) const {
  return strideOf(storageSize(matrix->scalar) * matrix->components() / vectorCountOf(program_, matrix));
}

u32 Layouts::startInRows(u32 end, const Type* type, u32 size) const {
  const bool startsRow =
      !type->isNumeric() || end % layoutRowSize + size > layoutRowSize || vectorCountOf(program_, type) > 1;
  return alignUp(end, startsRow ? layoutRowSize : storageSize(type->scalar));
}

Layout Layouts::ofNumeric(const Type* type) const {
  const u32 scalarSize = storageSize(type->scalar);
  if (rule_ == LayoutRule::Packed || !type->is(TypeKind::Matrix))
    return {scalarSize * type->components(), scalarSize};
  const u32 vectors = vectorCountOf(program_, type);
  return {vectorStrideOf(type) * (vectors - 1) + type->components() / vectors * dxc::sizeInLastVector(type->scalar),
          scalarSize};
}

Layout Layouts::ofStruct(const Record& record) {
  Layout whole;
  SmallVector<u32, 16> offsets;
  forEachMember(record, [&](const Type* type, const Field*) {
    const Layout member = of(type);
    offsets.push_back(startOfMember(whole.size, type, member));
    whole.size = rule_ == LayoutRule::Rows && isEmptyArray(type) ? dxc::endOfEmptyArray(*this, whole.size, type)
                                                                 : Layout::capped(u64{offsets.back()} + member.size);
    whole.alignment = std::max(whole.alignment, member.alignment);
  });
  if (rule_ == LayoutRule::Packed)
    whole.size = alignUp(whole.size, whole.alignment);
  whole.offsets = arena_.copy(offsets);
  return whole;
}

u32 Layouts::startOfMember(u32 end, const Type* type, const Layout& layout) const {
  if (rule_ == LayoutRule::Packed || type->is(TypeKind::Object))
    return alignUp(end, layout.alignment);
  return dxc::startOfField(*this, end, type);
}

} // namespace dxilc::sema
