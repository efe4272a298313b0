#include "run/trace/values.h"

#include "run/exec/scalar.h"

#include <algorithm>
#include <cmath>

namespace dxilc::trace {
namespace {

/// With the fewest digits that tell it from its neighbours.
std::string spellFloat(Cell cell) {
  const double value = exec::toReal(cell.bits, exec::floatOfSize(cell.width / 8));
  if (std::isnan(value))
    return "nan";
  if (cell.width != 16)
    return cell.width == 32 ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  for (double scale = 1; std::isfinite(value); scale *= 10)
    if (const double rounded = std::round(value * scale) / scale; roundToHalf(rounded) == cell.bits)
      return fmt::format("{}", rounded);
  return fmt::format("{}", value);
}

std::string spellScalar(const ValueView& value, Cell cell) {
  if (value.bitCount != 0)
    cell = {cell.bits >> value.firstBit & lowBits(value.bitCount), value.bitCount};
  const i64 number = cell.width == 1 && value.bitCount == 0 ? cell.bits : signExtend(cell.bits, cell.width);
  if (const auto named = value.type->enumerators.find(number); named != value.type->enumerators.end())
    return std::string(named->second);
  switch (value.type->kind) {
  case Type::Kind::Bool: return cell.bits != 0 ? "true" : "false";
  case Type::Kind::Float: return spellFloat(cell);
  case Type::Kind::Signed: return fmt::format("{}", number);
  default: return fmt::format("{}", cell.bits);
  }
}

bool hasAnyValue(const ValueView& value) {
  return std::ranges::any_of(value.type->cells, [&](u64 offset) {
    const std::optional<size_t> cell = value.root.cellAt(value.offset + offset);
    return cell && value.cells[*cell].hasValue();
  });
}

void appendItem(std::string& list, std::string_view item) {
  appendFormat(list, "{}{}", list.empty() ? "" : ", ", item);
}

std::string spellComponents(const ValueView& value, std::span<const Type::Member> components) {
  std::string list;
  for (const Type::Member& component : components)
    appendItem(list, spell(value.member(component)));
  return '(' + list + ')';
}

/// Those of a base stand among the struct's own.
void appendFields(std::string& list, const ValueView& value) {
  for (const Type::Member& field : value.type->members) {
    if (field.name.empty())
      appendFields(list, value.member(field));
    else if (!field.type->cells.empty())
      appendItem(list, fmt::format("{} = {}", field.name, spell(value.member(field))));
  }
}

void collectParts(const ValueView& value, std::span<const u64> offsets, const std::string& path,
                  std::vector<NamedPart>& parts) {
  const Type& type = *value.type;
  const auto holds = [&](const ValueView& part) {
    const std::vector<u64>& cells = part.type->cells;
    const auto next = cells.empty() ? offsets.end() : std::ranges::lower_bound(offsets, part.offset + cells.front());
    return next != offsets.end() && *next <= part.offset + cells.back();
  };
  if (type.kind == Type::Kind::Array) {
    for (u64 i = 0; i < type.count; ++i)
      if (holds(value.element(i)))
        collectParts(value.element(i), offsets, fmt::format("{}[{}]", path, i), parts);
  } else if (type.kind == Type::Kind::Struct) {
    for (const Type::Member& field : type.members)
      if (holds(value.member(field)))
        collectParts(value.member(field), offsets, field.name.empty() ? path : fmt::format("{}.{}", path, field.name),
                     parts);
  } else {
    parts.push_back({path, value});
  }
}

} // namespace

ValueView ValueView::member(const Type::Member& member) const {
  return {root, cells, member.type, offset + member.offset, member.firstBit, member.bitCount};
}

ValueView ValueView::element(u64 index) const { return {root, cells, type->element, offset + index * type->stride}; }

std::string spell(const ValueView& value) {
  if (!hasAnyValue(value))
    return "no value";
  const Type& type = *value.type;
  const std::span<const Type::Member> members = type.members;
  std::string list;
  switch (type.kind) {
  case Type::Kind::Vector: return spellComponents(value, members);
  case Type::Kind::Matrix:
    for (size_t first = 0; first + type.count <= members.size(); first += type.count)
      appendItem(list, spellComponents(value, members.subspan(first, type.count)));
    return '(' + list + ')';
  case Type::Kind::Array:
    for (u64 i = 0; i < type.count; ++i)
      appendItem(list, spell(value.element(i)));
    return '[' + list + ']';
  case Type::Kind::Struct: appendFields(list, value); return '{' + list + '}';
  default: return spellScalar(value, value.cells[*value.root.cellAt(value.offset)]);
  }
}

std::vector<NamedPart> partsHolding(const ValueView& value, std::span<const u64> offsets) {
  std::vector<NamedPart> parts;
  if (!offsets.empty())
    collectParts(value, offsets, "", parts);
  return parts;
}

} // namespace dxilc::trace
