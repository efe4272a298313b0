#include "dxil/emit/debug_types.h"

#include "base/diagnostics.h"

namespace dxilc::emit {
namespace {

using dxil::DebugKind;
using dxil::MetadataId;
using ir::DebugType;

std::string_view basicNameOf(const DebugType& scalar) { return scalar.name == "uint" ? "unsigned int" : scalar.name; }

std::string nameOfComponent(const DebugType& type, u32 position) {
  const u32 columns = type.count / type.rows;
  if (type.kind == DebugType::Matrix)
    return fmt::format("_{}{}", position / columns + 1, position % columns + 1);
  return type.count <= 4 ? std::string(1, "xyzw"[position]) : fmt::format("c{}", position);
}

u64 withSignInLowestBit(i64 value) {
  const u64 doubled = static_cast<u64>(value) << 1;
  return value < 0 ? ~doubled : doubled;
}

} // namespace

MetadataId DebugTypeWriter::of(const DebugType* type) {
  if (!type)
    return MetadataId::Null;
  if (const auto found = written_.find(type); found != written_.end())
    return found->second;
  const MetadataId node = write(*type);
  return written_[type] = node;
}

MetadataId DebugTypeWriter::of(const ir::Variable& variable) {
  const MetadataId type = of(variable.type);
  if (!variable.isConst || variable.type->kind == DebugType::Array)
    return type;
  MetadataId& constant = constants_[variable.type];
  if (constant == MetadataId::Null)
    constant = nodes_.node(DebugKind::DerivedType, {{"tag", dwarf::constType}, {"baseType", type}});
  return constant;
}

MetadataId DebugTypeWriter::write(const DebugType& type) {
  switch (type.kind) {
  case DebugType::Enum: return enums_.emplace_back(writeEnum(type));
  case DebugType::Vector:
  case DebugType::Matrix:
    return type.count > 4 && type.rows == 1 ? writeNumbers(type) : named(type.name, writeNumbers(type));
  case DebugType::Array: return writeArray(type);
  case DebugType::Struct: return writeStruct(type);
  case DebugType::Typedef: return named(type.name, of(type.element), type.loc);
  case DebugType::Object: return composite(dwarf::classType, type.name, type, {});
  default: return basicNameOf(type) == type.name ? basicTypeOf(type) : named(type.name, basicTypeOf(type));
  }
}

MetadataId DebugTypeWriter::basicTypeOf(const DebugType& scalar) {
  // By DebugType::Kind.
  constexpr u64 encodings[] = {2, 5, 7, 4};
  MetadataId& node = basicTypes_[scalar.name];
  if (node == MetadataId::Null)
    node = nodes_.node(DebugKind::BasicType, {{"tag", dwarf::baseType},
                                              {"name", nodes_.text(basicNameOf(scalar))},
                                              {"size", scalar.size},
                                              {"align", scalar.alignment},
                                              {"encoding", encodings[scalar.kind]}});
  return node;
}

MetadataId DebugTypeWriter::named(std::string_view name, MetadataId type, SourceLoc loc) {
  const DebugNodes::Position position = nodes_.positionOf(loc);
  return nodes_.node(DebugKind::DerivedType, {{"tag", dwarf::typeDefinition},
                                              {"name", nodes_.text(name)},
                                              {"file", position.file},
                                              {"line", position.line},
                                              {"baseType", type}});
}

MetadataId DebugTypeWriter::composite(u64 tag, std::string_view name, const DebugType& type,
                                      std::span<const MetadataId> elements, MetadataId base, MetadataId arguments) {
  const DebugNodes::Position position = nodes_.positionOf(type.loc);
  return nodes_.node(DebugKind::CompositeType,
                     {{"tag", tag},
                      {"name", tag == dwarf::arrayType ? MetadataId::Null : nodes_.text(name)},
                      {"file", position.file},
                      {"line", position.line},
                      {"baseType", base},
                      {"size", type.size},
                      {"align", type.alignment},
                      {"elements", nodes_.module.tuple(elements)},
                      {"templateParams", arguments}});
}

MetadataId DebugTypeWriter::numberArgument(std::string_view name, u32 value) {
  return nodes_.node(DebugKind::TemplateValue,
                     {{"tag", dwarf::templateValue},
                      {"name", nodes_.text(name)},
                      {"type", basicTypeOf({.kind = DebugType::Signed, .name = "int", .size = 32})},
                      {"value", nodes_.module.int32Node(value)}});
}

MetadataId DebugTypeWriter::writeNumbers(const DebugType& type) {
  constexpr u64 publicFlag = 3;
  const DebugType& scalar = *type.element;
  const MetadataId self = nodes_.promise(), basic = basicTypeOf(scalar);
  std::vector<MetadataId> components;
  components.reserve(type.count);
  for (u32 position = 0; position < type.count; ++position)
    components.push_back(nodes_.node(DebugKind::DerivedType, {{"tag", dwarf::member},
                                                              {"name", nodes_.text(nameOfComponent(type, position))},
                                                              {"scope", self},
                                                              {"baseType", basic},
                                                              {"size", scalar.size},
                                                              {"align", scalar.alignment},
                                                              {"offset", position * scalar.stride()},
                                                              {"flags", publicFlag}}));
  const u32 columns = type.count / type.rows;
  const bool isMatrix = type.kind == DebugType::Matrix;
  const MetadataId element = nodes_.node(DebugKind::TemplateType, {{"name", nodes_.text("element")}, {"type", basic}});
  const MetadataId arguments =
      isMatrix
          ? nodes_.module.tuple({element, numberArgument("row_count", type.rows), numberArgument("col_count", columns)})
          : nodes_.module.tuple({element, numberArgument("element_count", columns)});
  const std::string name = isMatrix ? fmt::format("matrix<{}, {}, {}>", basicNameOf(scalar), type.rows, columns)
                                    : fmt::format("vector<{}, {}>", basicNameOf(scalar), columns);
  return nodes_.define(self, composite(dwarf::classType, name, type, components, MetadataId::Null, arguments));
}

MetadataId DebugTypeWriter::writeArray(const DebugType& type) {
  constexpr u64 unbounded = ~u64{0};
  std::vector<MetadataId> ranges;
  const DebugType* inner = &type;
  for (; inner->kind == DebugType::Array; inner = inner->element)
    ranges.push_back(nodes_.node(DebugKind::Subrange,
                                 {{"count", inner->count == 0 && inner->slots != 0 ? unbounded : inner->count}}));
  return composite(dwarf::arrayType, {}, type, ranges, of(inner));
}

MetadataId DebugTypeWriter::writeEnum(const DebugType& type) {
  std::vector<MetadataId> enumerators;
  for (const auto& [name, value] : type.enumerators)
    enumerators.push_back(
        nodes_.node(DebugKind::Enumerator, {{"name", nodes_.text(name)}, {"value", withSignInLowestBit(value)}}));
  return composite(dwarf::enumerationType, type.name, type, enumerators, of(type.element));
}

void DebugTypeWriter::addMember(std::vector<MetadataId>& list, const ir::DebugMember& member, MetadataId owner) {
  const DebugNodes::Position position = nodes_.positionOf(member.loc);
  const auto add = [&](std::string_view name, const DebugType* type, u64 offset, u64 size) {
    list.push_back(nodes_.node(DebugKind::DerivedType, {{"tag", dwarf::member},
                                                        {"name", nodes_.text(name)},
                                                        {"scope", owner},
                                                        {"file", position.file},
                                                        {"line", position.line},
                                                        {"baseType", of(type)},
                                                        {"size", size},
                                                        {"align", type->alignment},
                                                        {"offset", member.offset + offset}}));
  };
  if (member.isBase)
    list.push_back(nodes_.node(DebugKind::DerivedType,
                               {{"tag", dwarf::inheritance}, {"scope", owner}, {"baseType", of(member.type)}}));
  else if (member.bitFields.empty())
    add(member.name, member.type, 0, member.type->size);
  for (const ir::BitField& field : member.bitFields)
    add(field.name, field.type, field.offset, field.width);
}

MetadataId DebugTypeWriter::writeStruct(const DebugType& type) {
  const MetadataId self = nodes_.promise();
  std::vector<MetadataId> members;
  for (const ir::DebugMember& member : type.members)
    addMember(members, member, self);
  return nodes_.define(self, composite(dwarf::structureType, type.name, type, members));
}

} // namespace dxilc::emit
