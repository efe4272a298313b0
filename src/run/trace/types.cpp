#include "run/trace/types.h"

#include "dxil/module/dwarf.h"

#include <algorithm>

namespace dxilc::trace {
namespace {

using Kind = Type::Kind;

namespace dwarf = dxil::dwarf;

constexpr u64 maxCells = 1 << 24;

Kind kindOfEncoding(u64 code) {
  switch (code) {
  case dwarf::boolean: return Kind::Bool;
  case dwarf::floatingPoint: return Kind::Float;
  case dwarf::signedInteger:
  case dwarf::signedCharacter: return Kind::Signed;
  default: return Kind::Unsigned;
  }
}

Type convertScalar(Node node) {
  Type type{kindOfEncoding(node.number("encoding")), std::string(node.name())};
  type.size = node.number("size");
  type.cells = {0};
  // DXC spells some as C++ does.
  if (type.name.find(' ') != std::string::npos && type.kind != Kind::Float)
    type.name = fmt::format("{}int{}", type.kind == Kind::Unsigned ? "u" : "",
                            type.size == 32 ? "" : fmt::format("{}_t", type.size));
  return type;
}

Type convertEnumeration(Node node) {
  Type type{Kind::Signed, std::string(node.name())};
  type.size = node.number("size");
  type.cells = {0};
  for (const Node enumerator : node["elements"].items())
    if (const u64 rotated = enumerator.number("value"); enumerator.is(dxil::DebugKind::Enumerator))
      type.enumerators.try_emplace(static_cast<i64>(rotated & 1 ? ~(rotated >> 1) : rotated >> 1), enumerator.name());
  return type;
}

Type::Member memberOf(Node node, const Type& type) {
  const u64 offset = node.number("offset"), size = node.number("size");
  if (!type.isScalar() || size == 0 || size >= type.size || type.size > 64)
    return {node.name(), &type, offset};
  return {node.name(), &type, offset - offset % type.size, static_cast<u8>(offset % type.size), static_cast<u8>(size)};
}

/// Vectors and matrices are described as classes, whose members are x, y, ... and _11, _12, ...
void recognizeNumeric(Type& type) {
  if (type.members.empty() || !std::ranges::all_of(type.members, [](auto& each) { return each.type->isScalar(); }))
    return;
  const std::string& scalar = type.members.front().type->name;
  const size_t length = type.members.size();
  if (type.name.starts_with("vector<")) {
    type.kind = Kind::Vector;
    type.name = length <= 4 ? fmt::format("{}{}", scalar, length) : fmt::format("vector<{}, {}>", scalar, length);
  } else if (type.name.starts_with("matrix<")) {
    std::ranges::stable_sort(type.members, {}, &Type::Member::name);
    type.kind = Kind::Matrix;
    type.count =
        std::max<u64>(1, std::ranges::count_if(type.members, [](auto& m) { return m.name.starts_with("_1"); }));
    type.name = fmt::format("{}{}x{}", scalar, length / type.count, type.count);
  }
}

void sortCells(Type& type) {
  std::ranges::sort(type.cells);
  type.cells.erase(std::unique(type.cells.begin(), type.cells.end()), type.cells.end());
}

} // namespace

std::optional<size_t> Type::cellAt(u64 offset) const {
  const auto cell = std::ranges::lower_bound(cells, offset);
  return cell != cells.end() && *cell == offset ? std::optional<size_t>(cell - cells.begin()) : std::nullopt;
}

void Types::charge(u64 cells) {
  cellCount_ += std::min(cells, maxCells + 1);
  if (cellCount_ > maxCells)
    exec::cannotRun("the shader's variables have more than {} scalars, which is too many to trace", maxCells);
}

const Type& Types::of(Node node, u32 depth) {
  checkDepth(depth);
  if (const auto found = types_.find(node.id()); found != types_.end())
    return found->second;
  if (node.is(dxil::DebugKind::DerivedType) && node.number("tag") != dwarf::typeDefinition)
    return of(node["baseType"], depth + 1);
  return types_.emplace(node.id(), convert(node, depth + 1)).first->second;
}

Type Types::convert(Node node, u32 depth) {
  if (node.is(dxil::DebugKind::BasicType))
    return convertScalar(node);
  if (node.is(dxil::DebugKind::DerivedType)) {
    Type alias = of(node["baseType"], depth);
    charge(alias.weight);
    alias.name = node.name();
    alias.suffix.clear();
    return alias;
  }
  if (!node.is(dxil::DebugKind::CompositeType))
    return {};
  switch (node.number("tag")) {
  case dwarf::arrayType: return convertArray(node, depth);
  case dwarf::enumerationType: return convertEnumeration(node);
  default: return convertRecord(node, depth);
  }
}

Type Types::convertRecord(Node node, u32 depth) {
  Type type{Kind::Struct, std::string(node.name().empty() ? "struct" : node.name())};
  type.size = node.number("size");
  for (const Node element : node["elements"].items()) {
    const u64 role = element.number("tag");
    if ((role != dwarf::member && role != dwarf::inheritance) ||
        (element.number("flags") & dwarf::staticMemberFlag) != 0)
      continue;
    const Type::Member member = type.members.emplace_back(memberOf(element, of(element["baseType"], depth)));
    charge(member.type->weight);
    type.weight += member.type->weight;
    for (const u64 cell : member.type->cells)
      type.cells.push_back(member.offset + cell);
  }
  sortCells(type);
  recognizeNumeric(type);
  return type;
}

Type Types::convertArray(Node node, u32 depth) {
  const std::vector<Node> ranges = node["elements"].items();
  checkDepth(depth + std::min<size_t>(ranges.size(), maxCells));
  std::vector<u64> counts, sizes{node.number("size")};
  for (const Node range : ranges) {
    // An unbounded array has a count of -1.
    counts.push_back(std::max<i64>(static_cast<i64>(range.number("count")), 0));
    sizes.push_back(sizes.back() / std::max<u64>(counts.back(), 1));
  }
  const Type* element = &of(node["baseType"], depth);
  for (size_t i = counts.size(); i-- > 1;)
    element = &innerArrays_.emplace_back(arrayOf(*element, counts[i], sizes[i]));
  return counts.empty() ? Type{} : arrayOf(*element, counts[0], sizes[0]);
}

Type Types::arrayOf(const Type& element, u64 count, u64 size) {
  if (element.cells.empty() || count == 0)
    return {};
  Type type{Kind::Array, element.name, fmt::format("[{}]{}", count, element.suffix)};
  type.element = &element;
  type.count = count;
  type.stride = std::max(size / count, element.size);
  type.size = type.stride * count;
  type.weight += std::min(count, maxCells) * element.weight;
  charge(type.weight);
  for (u64 i = 0; i < count; ++i)
    for (const u64 cell : element.cells)
      type.cells.push_back(i * type.stride + cell);
  sortCells(type);
  return type;
}

std::vector<Type::Member> storageMembersOf(const Type& type) {
  std::vector<Type::Member> members;
  for (const Type::Member& member : type.members)
    if (member.firstBit == 0 && !(member.name.empty() && member.type->members.empty()))
      members.push_back(member);
  return members;
}

} // namespace dxilc::trace
