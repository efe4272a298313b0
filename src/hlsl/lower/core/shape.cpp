#include "hlsl/lower/core/shape.h"

#include "base/small_vector.h"
#include "hlsl/sema/layout.h"

#include <algorithm>

namespace dxilc::lower {
namespace {

u32 saturated(u64 count) { return static_cast<u32>(std::min<u64>(count, Shape::maxSlots)); }

} // namespace

std::string_view nameOf(const Member& member) {
  if (member.field)
    return member.field->name;
  const std::string_view name = member.type->record->name;
  size_t start = 0, nesting = 0;
  for (size_t i = 0; i < name.size(); ++i) {
    nesting += (name[i] == '<') - (name[i] == '>');
    if (nesting == 0 && name[i] == ':')
      start = i + 1;
  }
  return name.substr(start, name.find('<', start) - start);
}

Shape Shapes::of(const Type* type) {
  if (type->is(TypeKind::Struct))
    return ofStruct(type);
  if (!type->is(TypeKind::Array))
    return {.slots = leafSlots(type), .leafFields = type->isNumeric() ? 1 : leafSlots(type)};
  if (isEmptyArray(type))
    return {};
  const Shape element = of(type->element);
  return {.slots = type->isUnsized ? Shape::maxSlots : saturated(u64{element.slots} * type->count),
          .leafFields = element.leafFields,
          .hasArrays = true,
          .hasPreciseFields = element.hasPreciseFields};
}

const Shape& Shapes::ofStruct(const Type* type) {
  if (const auto found = structs_.find(type->record); found != structs_.end())
    return *found->second;
  const Shape* shape = measure(*type->record);
  structs_.emplace(type->record, shape);
  return *shape;
}

const Shape* Shapes::measure(const sema::Record& record) {
  Shape* shape = arena_.make<Shape>();
  SmallVector<Member, 16> members;
  const auto add = [&](const Type* type, const sema::Field* field) {
    const Shape part = of(type);
    members.push_back({type, field, shape->slots, part.slots, shape->leafFields});
    shape->slots = saturated(u64{shape->slots} + part.slots);
    shape->leafFields = saturated(u64{shape->leafFields} + part.leafFields);
    shape->hasArrays |= part.hasArrays;
    shape->hasPreciseFields |= part.hasPreciseFields || (field && field->modifiers.has(sema::Modifier::Precise));
  };

  if (record.base)
    add(record.base, nullptr);
  const std::span<u32> memberOfField = arena_.array<u32>(record.fields.size());
  for (size_t i = 0; i < record.fields.size(); ++i) {
    const sema::Field& field = record.fields[i];
    if (field.bitWidth == 0)
      add(field.type, &field);
    else if (sema::startsMember(field))
      add(field.type->scalar == Scalar::Bool ? types_.scalar(Scalar::UInt) : field.type, &field);
    memberOfField[i] = static_cast<u32>(members.size() - 1);
  }
  shape->members = arena_.copy(members);
  shape->memberOfField = memberOfField;
  return shape;
}

} // namespace dxilc::lower
