#include "spirv/emit/debug_types.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

namespace dxilc::spirv {
namespace {

using ir::DebugType;

constexpr u32 isPublic = NonSemanticShaderDebugInfo100FlagIsPublic;

/// An index cannot lead to a bit-field, so those of one integer are one member, such as "low|high".
std::string nameOf(const ir::DebugMember& member) {
  std::string name(member.name);
  for (size_t i = 1; i < member.bitFields.size(); ++i)
    name.append("|").append(member.bitFields[i].name);
  return name;
}

} // namespace

Id DebugTypes::of(const DebugType* type) {
  if (!type)
    return writer_.idOf(writer_.declarations.typeOf(ir::Scalar::Void));
  if (const auto found = written_.find(type); found != written_.end())
    return found->second;
  const Id id = write(*type);
  return written_[type] = id;
}

Id DebugTypes::arrayOf(const DebugType* element, u32 count) {
  Operands operands{0, number(count)};
  for (; element->kind == DebugType::Array; element = element->element)
    operands.push_back(number(element->count));
  operands[0] = of(element);
  return sources_.describe(NonSemanticShaderDebugInfo100DebugTypeArray, operands);
}

Operands DebugTypes::pathTo(const DebugType& type, u32 slot) {
  Operands path;
  partAt(type, slot, [&](const DebugType& outer, u32 position) {
    const u32 columns = outer.kind == DebugType::Matrix ? outer.count / outer.rows : 0;
    if (columns != 0)
      path.push_back(number(position / columns));
    path.push_back(number(columns != 0 ? position % columns : position));
  });
  return path;
}

Id DebugTypes::write(const DebugType& type) {
  // By DebugType::Kind.
  constexpr u32 encodings[] = {NonSemanticShaderDebugInfo100Boolean, NonSemanticShaderDebugInfo100Signed,
                               NonSemanticShaderDebugInfo100Unsigned, NonSemanticShaderDebugInfo100Float};
  switch (type.kind) {
  case DebugType::Enum: return writeEnum(type);
  case DebugType::Vector: return writeVector(type, type.count);
  case DebugType::Matrix: {
    // As everywhere in SPIR-V, HLSL's rows are its columns.
    const Id yes = writer_.idOf(writer_.declarations.constant(writer_.declarations.typeOf(ir::Scalar::Bool), 1));
    return sources_.describe(NonSemanticShaderDebugInfo100DebugTypeMatrix,
                             {writeVector(type, type.count / type.rows), number(type.rows), yes});
  }
  case DebugType::Array: return arrayOf(type.element, type.count);
  case DebugType::Struct:
  case DebugType::Object: return writeStruct(type);
  // Not every debugger looks through a DebugTypedef, and DXC writes none.
  case DebugType::Typedef: return of(type.element);
  default:
    return sources_.describe(NonSemanticShaderDebugInfo100DebugTypeBasic,
                             {sources_.string(type.name), number(type.size), number(encodings[type.kind]), number(0)});
  }
}

Id DebugTypes::writeVector(const DebugType& type, u32 lanes) {
  return lanes > 4 ? arrayOf(type.element, lanes)
                   : sources_.describe(NonSemanticShaderDebugInfo100DebugTypeVector, {of(type.element), number(lanes)});
}

Id DebugTypes::writeEnum(const DebugType& type) {
  Operands rest{number(type.size), number(isPublic)};
  for (const auto& [name, value] : type.enumerators)
    rest.insert(rest.end(), {number(static_cast<u64>(value)), sources_.string(name)});
  const Id element = of(type.element);
  return sources_.describeAt(NonSemanticShaderDebugInfo100DebugTypeEnum, type.name, element, type.loc, sources_.unit(),
                             rest);
}

/// An opaque type has no size, and a linkage name that starts with '@'.
Id DebugTypes::writeStruct(const DebugType& type) {
  const bool isOpaque = type.kind == DebugType::Object;
  Operands rest{sources_.string((isOpaque ? "@" : "") + std::string(type.name)),
                isOpaque ? sources_.none() : number(type.size), number(isPublic)};
  for (const ir::DebugMember& member : type.members) {
    const DebugSources::Position at = sources_.positionOf(member.loc);
    rest.push_back(
        sources_.describe(NonSemanticShaderDebugInfo100DebugTypeMember,
                          {sources_.string(nameOf(member)), of(member.type), at.source, number(at.line),
                           number(at.column), number(member.offset), number(member.type->size), number(isPublic)}));
  }
  const Id tag = number(isOpaque ? NonSemanticShaderDebugInfo100Class : NonSemanticShaderDebugInfo100Structure);
  return sources_.describeAt(NonSemanticShaderDebugInfo100DebugTypeComposite, type.name, tag, type.loc, sources_.unit(),
                             rest);
}

} // namespace dxilc::spirv
