#include "dxil/link/translator.h"

#include "base/format.h"
#include "base/nesting.h"
#include "base/small_vector.h"

#include <algorithm>

namespace dxilc::link {
namespace {

using dxil::MetadataId;
using dxil::MetadataKind;
using dxil::TypeKind;

/// It also ends a struct that points to itself, which DXIL cannot have.
constexpr u32 deepestNesting = nestingLimit(1024, 256);

bool isSameField(const dxil::FieldAnnotation& first, const dxil::FieldAnnotation& second) {
  return first.name == second.name && first.cbufferOffset == second.cbufferOffset &&
         first.componentType == second.componentType && first.matrix.orientation == second.matrix.orientation;
}

} // namespace

dxil::StructAnnotation* Destination::annotationOf(TypeId type) {
  annotationNumbers.resize(module.typeCount());
  const u32 number = annotationNumbers[indexOf(type)];
  return number ? &shader.structAnnotations[number - 1] : nullptr;
}

Translator::Translator(const std::string& name, const dxil::Module& source, const dxil::Shader& shader, Destination& to)
    : variables(source.variables.size()), functions(source.functions.size()), name_(name), source_(source),
      annotations_(source, shader), to_(to), module_(to.module), types_(source.typeCount()),
      constants_(source.constantCount()), nodes_(source.metadataCount()) {}

TypeId Translator::type(TypeId id, u32 depth) {
  if (id <= TypeId::I64)
    return id;
  TypeId& known = types_[indexOf(id)];
  if (known != TypeId::None)
    return known;
  if (depth > deepestNesting)
    refuse("a type is nested too deeply");
  const dxil::Type& from = source_[id];
  const TypeId element = type(from.element, depth + 1);
  SmallVector<TypeId, 20> members;
  for (const TypeId member : from.members)
    members.push_back(type(member, depth + 1));
  switch (from.kind) {
  case TypeKind::Pointer: return known = module_.pointerType(element, from.addressSpace);
  case TypeKind::Array: return known = module_.arrayType(element, from.count);
  case TypeKind::Vector: return known = module_.vectorType(element, static_cast<u32>(from.count));
  case TypeKind::Function: return known = module_.functionType(element, asSpan(members), from.variadic);
  case TypeKind::Struct:
    return known = from.identified ? identifiedStruct(id, asSpan(members), depth)
                                   : module_.literalStructType(asSpan(members), from.packed);
  default: return known = module_.integerType(from.bits);
  }
}

TypeId Translator::identifiedStruct(TypeId id, std::span<const TypeId> members, u32 depth) {
  const dxil::Type& from = source_[id];
  const dxil::StructAnnotation* annotation = annotations_.find(id);
  const auto fits = [&](TypeId candidate) {
    const dxil::Type& other = module_[candidate];
    const dxil::StructAnnotation* described = annotation ? to_.annotationOf(candidate) : nullptr;
    return std::ranges::equal(other.members, members) && other.packed == from.packed &&
           (!described || std::ranges::equal(described->fields, annotation->fields, isSameField));
  };
  TypeId found = TypeId::None;
  for (u32 number = 0; found == TypeId::None || !fits(found); ++number) {
    const std::string name = number ? fmt::format("{}.{}", from.name, number) : std::string(from.name);
    const u32 next = module_.typeCount();
    found = module_.structType(name, members);
    if (indexOf(found) == next && (from.packed || from.opaque))
      module_.defineStruct(found, name, members, from.packed, from.opaque);
  }
  if (!annotation || to_.annotationOf(found))
    return found;
  types_[indexOf(id)] = found;
  dxil::StructAnnotation copy = *annotation;
  copy.type = found;
  for (dxil::TemplateArgument& argument : copy.templateArguments)
    argument.type = type(argument.type, depth + 1);
  to_.shader.structAnnotations.push_back(std::move(copy));
  to_.annotationNumbers[indexOf(found)] = static_cast<u32>(to_.shader.structAnnotations.size());
  return found;
}

ValueId Translator::value(ValueId id, u32 depth) {
  switch (kindOf(id)) {
  case ValueKind::Constant: return constant(id, depth);
  case ValueKind::Variable: return variables[indexOf(id)];
  case ValueKind::Function: return functions[indexOf(id)];
  case ValueKind::Metadata: return makeValue(ValueKind::Metadata, indexOf(metadata(MetadataId{indexOf(id)})));
  default: return id;
  }
}

/// None if it holds a global that was left out.
ValueId Translator::constant(ValueId id, u32 depth) {
  ValueId& known = constants_[indexOf(id)];
  if (known != ValueId::None)
    return known;
  if (depth > deepestNesting)
    refuse("a constant is nested too deeply");
  dxil::Constant copy = source_.constant(id);
  SmallVector<ValueId> operands;
  for (const ValueId operand : copy.operands)
    if (operands.emplace_back(value(operand, depth + 1)) == ValueId::None)
      return ValueId::None;
  copy.operands = asSpan(operands);
  copy.type = type(copy.type);
  copy.sourceType = type(copy.sourceType);
  return known = module_.intern(copy);
}

MetadataId Translator::startNode(MetadataId id) {
  const dxil::Metadata& node = source_[id];
  MetadataId& known = nodes_[indexOf(id)];
  if (known != MetadataId::Null || node.kind == MetadataKind::Null)
    return known;
  if (node.kind == MetadataKind::String)
    return known = module_.stringNode(node.text);
  if (node.kind == MetadataKind::Value) {
    const ValueId held = kindOf(node.value) == ValueKind::Metadata ? ValueId::None : value(node.value);
    return held == ValueId::None ? MetadataId::Null : module_.valueNode(held);
  }
  unfinished_.push_back(id);
  return known = module_.addMetadata({.kind = node.kind});
}

MetadataId Translator::metadata(MetadataId id) {
  const MetadataId result = startNode(id);
  while (!unfinished_.empty()) {
    const MetadataId next = unfinished_.back();
    unfinished_.pop_back();
    dxil::Metadata copy = source_[next];
    SmallVector<MetadataId, 20> operands;
    for (const MetadataId operand : copy.operands)
      operands.push_back(startNode(operand));
    copy.operands = asSpan(operands);
    module_.replaceMetadata(nodes_[indexOf(next)], copy);
  }
  return result;
}

void Translator::copyBody(const dxil::Function& function, dxil::Function& copy,
                          const std::function<ValueId(ValueId)>& calleeOf) {
  copy.blocks = function.blocks;
  copy.instructions = function.instructions;
  copy.operandPool = function.operandPool;
  copy.debugLocations = function.debugLocations;
  for (ValueId& operand : copy.operandPool)
    if (kindOf(operand) != ValueKind::Instruction && (operand = value(operand)) == ValueId::None)
      refuse("an instruction names a global in a way that DXIL does not allow");
  for (dxil::Instruction& instruction : copy.instructions) {
    instruction.type = type(instruction.type);
    instruction.attributes = attributes(instruction.attributes);
    if (instruction.opcode == dxil::Opcode::Alloca || instruction.opcode == dxil::Opcode::GetElementPtr)
      instruction.subject = indexOf(type(instruction.sourceType()));
    if (instruction.opcode != dxil::Opcode::Call)
      continue;
    if (kindOf(instruction.callee()) != ValueKind::Function ||
        source_[source_.function(instruction.callee()).valueType].members.size() != instruction.operandCount)
      refuse("a call does not fit its function");
    instruction.subject = static_cast<u32>(calleeOf(instruction.callee()));
  }
  for (const dxil::Attachment& attachment : function.attachments)
    copy.attach(attachment.instruction, module_.attachmentKind(source_.nameOf(attachment.kind)),
                metadata(attachment.node));
  for (dxil::DebugLocation& location : copy.debugLocations)
    location = {location.line, location.column, metadata(location.scope), metadata(location.inlinedAt)};
}

} // namespace dxilc::link
