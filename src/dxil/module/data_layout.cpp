#include "dxil/module/data_layout.h"

#include <algorithm>

namespace dxilc::dxil {

DataLayout::DataLayout(const Module& module)
    : module_(module), narrowScalarsArePadded_(module.dataLayout.find("-i16:32") != std::string_view::npos) {}

u64 DataLayout::fieldOffset(TypeId structure, u32 field) const {
  const Type& type = module_[structure];
  return alignUp<u64>(layOutFields(type, field).size, type.packed ? 1 : alignment(type.members[field]));
}

DataLayout::Shape DataLayout::shapeOf(TypeId type) const {
  shapes_.resize(module_.typeCount());
  if (shapes_[indexOf(type)].alignment == 0)
    shapes_[indexOf(type)] = computeShape(module_[type]);
  return shapes_[indexOf(type)];
}

DataLayout::Shape DataLayout::computeShape(const Type& type) const {
  if (type.isScalar()) {
    const u32 natural = std::bit_ceil((type.bits + 7) / 8);
    const u32 size = std::max(natural, narrowScalarsArePadded_ || type.bits == 1 ? 4U : 1U);
    return {size, std::min(size, 8U)};
  }
  if (type.isSequence()) {
    const Shape element = shapeOf(type.element);
    const bool overflows = element.size != 0 && type.count > sizeLimit / element.size;
    return {overflows ? sizeLimit : element.size * type.count, element.alignment};
  }
  if (type.kind == TypeKind::Struct) {
    const Shape fields = layOutFields(type, type.members.size());
    return {alignUp<u64>(fields.size, fields.alignment), fields.alignment};
  }
  return type.kind == TypeKind::Pointer ? Shape{4, 4} : Shape{0, 1};
}

DataLayout::Shape DataLayout::layOutFields(const Type& type, size_t count) const {
  Shape whole{0, 1};
  for (const TypeId member : type.members.first(count)) {
    const Shape field = shapeOf(member);
    const u32 fieldAlignment = type.packed ? 1 : field.alignment;
    whole.size = std::min(alignUp<u64>(whole.size, fieldAlignment) + field.size, sizeLimit);
    whole.alignment = std::max(whole.alignment, fieldAlignment);
  }
  return whole;
}

} // namespace dxilc::dxil
