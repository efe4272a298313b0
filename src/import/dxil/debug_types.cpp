#include "import/dxil/debug_types.h"

#include "dxil/module/dwarf.h"

namespace dxilc::dxil_import {
namespace {

using dxil::DebugKind;
using dxil::MetadataId;
using ir::DebugType;
namespace dwarf = dxil::dwarf;

constexpr u32 deepestDebugType = 64;
constexpr u64 mostSlots = 1U << 20;

/// Vectors and matrices are classes, whose members are x, y, ... or _11, _12, ...
void recognizeNumbers(DebugType& type) {
  const bool isMatrix = type.name.starts_with("matrix<");
  if (!isMatrix && !type.name.starts_with("vector<"))
    return;
  const DebugType* scalar = &type.members.front().type->plain();
  const auto isInPlace = [&](const ir::DebugMember& member) {
    return &member.type->plain() == scalar && member.offset == member.firstSlot * scalar->stride();
  };
  const auto startsRow = [](const ir::DebugMember& member) { return member.name.ends_with('1'); };
  const auto rows = static_cast<u32>(isMatrix ? std::ranges::count_if(type.members, startsRow) : 1);
  if (!scalar->isScalar() || !std::ranges::all_of(type.members, isInPlace) || rows == 0 || type.slots % rows != 0 ||
      (isMatrix && !std::ranges::is_sorted(type.members, {}, &ir::DebugMember::name)))
    return;
  type.kind = isMatrix ? DebugType::Matrix : DebugType::Vector;
  type.element = scalar;
  type.count = type.slots;
  type.rows = rows;
  type.members = {};
}

} // namespace

const DebugType* DebugTypes::of(MetadataId node, u32 depth) {
  if (const auto [known, isNew] = known_.emplace(node, nullptr); !isNew || depth == deepestDebugType)
    return known->second;
  const DebugType* type = convert(node, depth + 1);
  return known_[node] = type;
}

DebugType DebugTypes::sized(DebugType::Kind kind, MetadataId node) const {
  return {.kind = kind,
          .name = source_[field(node, "name")].text,
          .loc = lines_.placeOf(node),
          .size = number(node, "size"),
          .alignment = static_cast<u32>(std::clamp<u64>(number(node, "align"), 8, 1024))};
}

const DebugType* DebugTypes::convert(MetadataId node, u32 depth) {
  const u64 tag = number(node, "tag");
  switch (source_[node].debugKind) {
  case DebugKind::BasicType: return scalarOf(node);
  case DebugKind::DerivedType:
    return tag == dwarf::typeDefinition ? aliasOf(node, depth) : of(field(node, "baseType"), depth);
  case DebugKind::CompositeType:
    return tag == dwarf::arrayType         ? arrayOf(node, depth)
           : tag == dwarf::enumerationType ? enumOf(node)
                                           : recordOf(node, depth);
  default: return nullptr;
  }
}

const DebugType* DebugTypes::scalarOf(MetadataId node) {
  const u64 encoding = number(node, "encoding");
  const DebugType type = sized(encoding == dwarf::boolean         ? DebugType::Bool
                               : encoding == dwarf::floatingPoint ? DebugType::Float
                               : encoding == dwarf::signedInteger ? DebugType::Signed
                                                                  : DebugType::Unsigned,
                               node);
  return type.size == 16 || type.size == 32 || type.size == 64 ? arena_.make<DebugType>(type) : nullptr;
}

/// A vector or a matrix has room for its own other name.
const DebugType* DebugTypes::aliasOf(MetadataId node, u32 depth) {
  const DebugType* base = of(field(node, "baseType"), depth);
  if (!base)
    return nullptr;
  DebugType alias = *base;
  alias.name = source_[field(node, "name")].text;
  if ((base->kind != DebugType::Vector && base->kind != DebugType::Matrix) || !base->name.ends_with('>')) {
    alias.kind = DebugType::Typedef;
    alias.loc = lines_.placeOf(node);
    alias.element = base;
  }
  return arena_.make<DebugType>(alias);
}

const DebugType* DebugTypes::enumOf(MetadataId node) {
  DebugType type = sized(DebugType::Enum, node);
  if (type.size != 16 && type.size != 64)
    type.size = 32;
  const std::string_view name = type.size == 16 ? "int16_t" : type.size == 32 ? "int" : "int64_t";
  type.element = arena_.make<DebugType>(
      DebugType{.kind = DebugType::Signed, .name = name, .size = type.size, .alignment = type.alignment});
  std::vector<ir::Enumerator> enumerators;
  for (const MetadataId each : source_[field(node, "elements")].operands)
    if (const u64 rotated = number(each, "value"); source_[each].debugKind == DebugKind::Enumerator)
      enumerators.push_back(
          {source_[field(each, "name")].text, static_cast<i64>(rotated & 1 ? ~(rotated >> 1) : rotated >> 1)});
  type.enumerators = arena_.copy(enumerators);
  return arena_.make<DebugType>(type);
}

const DebugType* DebugTypes::arrayOf(MetadataId node, u32 depth) {
  const std::span<const MetadataId> ranges = source_[field(node, "elements")].operands;
  const DebugType* type = ranges.size() < deepestDebugType ? of(field(node, "baseType"), depth) : nullptr;
  for (size_t i = ranges.size(); type && i-- > 0;) {
    const u64 count = number(ranges[i], "count");
    if (count == 0 || count > mostSlots / type->slots)
      return nullptr;
    type = arena_.make<DebugType>(DebugType{.kind = DebugType::Array,
                                            .element = type,
                                            .count = static_cast<u32>(count),
                                            .slots = static_cast<u32>(count * type->slots),
                                            .size = count * type->stride(),
                                            .alignment = type->alignment});
  }
  return type;
}

/// Bit-fields that share an integer are one member.
void DebugTypes::addMember(MetadataId node, const DebugType& type, DebugType& record,
                           std::vector<ir::DebugMember>& members) {
  const u64 size = number(node, "size"), start = number(node, "offset");
  const bool isBitField = type.slots == 1 && type.size <= 64 && size != 0 && size < type.size;
  const u64 offset = isBitField ? start - start % type.size : start;
  const std::string_view name = source_[field(node, "name")].text;
  if (!isBitField || members.empty() || members.back().offset != offset) {
    members.push_back(
        {name, &type, lines_.placeOf(node), record.slots, offset, number(node, "tag") == dwarf::inheritance});
    record.slots += type.slots;
  }
  if (!isBitField || members.back().bitFields.size() == 64)
    return;
  std::vector fields(members.back().bitFields.begin(), members.back().bitFields.end());
  fields.push_back({name, &type, static_cast<u8>(start - offset), static_cast<u8>(size)});
  members.back().bitFields = arena_.copy(fields);
}

const DebugType* DebugTypes::recordOf(MetadataId node, u32 depth) {
  DebugType record = sized(DebugType::Struct, node);
  record.slots = 0;
  std::vector<ir::DebugMember> members;
  for (const MetadataId each : source_[field(node, "elements")].operands) {
    const u64 tag = number(each, "tag");
    const bool hasStorage =
        (tag == dwarf::member || tag == dwarf::inheritance) && !(number(each, "flags") & dwarf::staticMemberFlag);
    if (const DebugType* type = hasStorage ? of(field(each, "baseType"), depth) : nullptr)
      addMember(each, *type, record, members);
    if (record.slots > mostSlots)
      return nullptr;
  }
  if (members.empty())
    return arena_.make<DebugType>(DebugType{.kind = DebugType::Object, .name = record.name, .size = 32});
  record.members = arena_.copy(members);
  recognizeNumbers(record);
  return arena_.make<DebugType>(record);
}

std::optional<u32> slotAt(const DebugType& whole, u64 offset) {
  u32 slot = 0;
  for (const DebugType* type = &whole.plain(); type->kind > DebugType::Enum && type->kind != DebugType::Object;) {
    if (type->kind == DebugType::Struct) {
      const auto after = std::ranges::upper_bound(type->members, offset, {}, &ir::DebugMember::offset);
      if (after == type->members.begin())
        return std::nullopt;
      slot += after[-1].firstSlot;
      offset -= after[-1].offset;
      type = &after[-1].type->plain();
      continue;
    }
    const u64 stride = std::max<u64>(type->element->stride(), 1);
    if (offset / stride >= type->count)
      return std::nullopt;
    slot += static_cast<u32>(offset / stride) * type->element->slots;
    offset %= stride;
    type = &type->element->plain();
  }
  return offset == 0 ? std::optional(slot) : std::nullopt;
}

} // namespace dxilc::dxil_import
