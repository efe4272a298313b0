#include "hlsl/lower/core/debug_types.h"

#include "base/small_vector.h"
#include "hlsl/sema/layout.h"

namespace dxilc::lower {
namespace {

using ir::DebugType;

DebugType sequenceOf(DebugType::Kind kind, const DebugType* element, u32 count) {
  return {.kind = kind,
          .element = element,
          .count = count,
          .size = element->stride() * count,
          .alignment = element->alignment};
}

DebugType otherNameFor(DebugType::Kind kind, const DebugType* type, std::string_view name, SourceLoc loc) {
  return {.kind = kind, .name = name, .loc = loc, .element = type, .size = type->size, .alignment = type->alignment};
}

} // namespace

const DebugType* DebugTypes::of(const Type* type, const sema::Alias* alias) {
  if (type->is(TypeKind::Void))
    return nullptr;
  if (alias && alias->type != type && !type->is(TypeKind::Array))
    alias = nullptr;
  if (!alias && type->isNumeric())
    type = type->plain;
  if (const auto found = known_.find({type, alias}); found != known_.end())
    return found->second;
  DebugType made = describe(type, alias);
  made.slots = shapes_.slots(type);
  return known_[{type, alias}] = module_.arena.make<DebugType>(made);
}

DebugType DebugTypes::describe(const Type* type, const sema::Alias* alias) {
  if (alias && alias->type == type)
    return otherNameFor(DebugType::Typedef, of(type), alias->name, alias->loc);
  switch (type->kind) {
  case TypeKind::Scalar: return describeScalar(type->scalar);
  case TypeKind::Enum: return describeEnum(type);
  case TypeKind::Array: return sequenceOf(DebugType::Array, of(type->element, alias), type->count);
  case TypeKind::Struct: return describeStruct(type);
  default: break;
  }
  const std::string_view name = module_.arena.save(sema::spell(type));
  if (!type->isNumeric())
    return {.kind = DebugType::Object, .name = name, .size = 32};
  DebugType numbers = sequenceOf(type->is(TypeKind::Matrix) ? DebugType::Matrix : DebugType::Vector,
                                 of(types_.scalar(type->scalar)), type->components());
  numbers.name = name;
  numbers.rows = type->rows;
  return numbers;
}

DebugType DebugTypes::describeScalar(Scalar scalar) const {
  const u32 stored = 8 * sema::storageSize(scalar);
  return {.kind = scalar == Scalar::Bool          ? DebugType::Bool
                  : sema::isFloat(scalar)         ? DebugType::Float
                  : sema::isSignedInteger(scalar) ? DebugType::Signed
                                                  : DebugType::Unsigned,
          .name = sema::nameOf(scalar),
          .size = scalar == Scalar::Bool ? stored : ir::Type(irTypeFor(module_.target, scalar)).width(),
          .alignment = stored};
}

DebugType DebugTypes::describeEnum(const Type* type) {
  const sema::Enum& source = *type->enumeration;
  DebugType described = otherNameFor(DebugType::Enum, of(types_.scalar(type->scalar)), source.name, SourceLoc::None);
  SmallVector<ir::Enumerator> enumerators;
  for (const sema::Enumerator& enumerator : source.enumerators)
    enumerators.push_back({enumerator.name, enumerator.value});
  described.enumerators = module_.arena.copy(enumerators);
  return described;
}

DebugType DebugTypes::describeStruct(const Type* type) {
  const sema::Record& record = *type->record;
  DebugType described{.kind = DebugType::Struct, .name = record.name, .loc = record.loc, .alignment = 8};
  SmallVector<ir::DebugMember> members;
  for (const Member& member : shapes_.members(type)) {
    if (member.slots == 0)
      continue;
    const sema::Field* field = member.field;
    const DebugType* part = of(member.type, field ? field->alias : nullptr);
    const u64 offset = (described.size + part->alignment - 1) / part->alignment * part->alignment;
    members.push_back({module_.arena.save(nameOf(member)), part, field ? field->loc : record.loc, member.firstSlot,
                       offset, !field, bitFieldsFrom(record, field)});
    described.size = offset + part->stride();
    described.alignment = std::max(described.alignment, part->alignment);
  }
  described.size = described.stride();
  described.members = module_.arena.copy(members);
  return described;
}

/// Those that share a unit of storage with `first`, if that is a bit-field.
std::span<const ir::BitField> DebugTypes::bitFieldsFrom(const sema::Record& record, const sema::Field* first) {
  if (!first || first->bitWidth == 0)
    return {};
  SmallVector<ir::BitField> fields;
  for (const sema::Field& field : record.fields.subspan(first - record.fields.data())) {
    if (&field != first && sema::startsMember(field))
      break;
    fields.push_back({field.name, of(field.type, field.alias), field.bitOffset, field.bitWidth});
  }
  return module_.arena.copy(fields);
}

} // namespace dxilc::lower
