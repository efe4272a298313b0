#include "dxil/module/bitcode/numbering.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace dxilc::dxil::bitcode {
namespace {

constexpr u32 ownedByModule = ~0U;

} // namespace

Numbering::Numbering(const Module& module, FunctionBodies bodies)
    : module_(module), bodies_(bodies), typeNumbers_(module.typeCount(), typeUnseen),
      attributeNumbers_(module.attributesCount()), metadataNumbers_(module.metadataCount()),
      constantNumbers_(module.constantCount()), constantOwners_(module.constantCount()),
      functionConstants_(module.functions.size()), functionMetadata_(module.functions.size()) {
  for (const Variable& variable : module.variables)
    addType(variable.pointerType);
  for (const Function& function : module.functions) {
    addType(function.pointerType);
    addAttributes(function.attributes);
  }
  for (const Variable& variable : module.variables)
    addConstant(variable.initializer, ownedByModule, moduleConstants);
  addType(TypeId::Metadata);
  addMetadata(findMetadataRoots());
  sortConstants(moduleConstants);
  firstArgument_ =
      numberConstants(moduleConstants, static_cast<u32>(module.variables.size() + module.functions.size()));

  for (u32 index = 0; index < module.functions.size(); ++index)
    if (hasBody(module.functions[index]))
      addBody(index);
}

u32 Numbering::otherNumber(ValueKind kind, u32 index) const {
  switch (kind) {
  case ValueKind::Function: return static_cast<u32>(module_.variables.size()) + index;
  case ValueKind::Argument: return firstArgument_ + index;
  case ValueKind::Metadata: return metadataNumbers_[index] - 1;
  default: return index;
  }
}

void Numbering::addNewType(TypeId id) {
  u32& number = typeNumbers_[indexOf(id)];
  assert(id != TypeId::None);
  const Type& type = module_[id];
  // Only an identified struct may be named before its definition, so that is where a cycle is cut.
  if (type.identified)
    number = typeInProgress;
  if (type.element != TypeId::None)
    addType(type.element);
  for (const TypeId member : type.members)
    addType(member);
  if (number == typeUnseen || number == typeInProgress) {
    number = static_cast<u32>(types.size());
    types.push_back(id);
  }
}

void Numbering::addAttributes(AttributesId list) {
  if (list == AttributesId::None || (*this)[list] != 0)
    return;
  attributeLists.push_back(list);
  attributeNumbers_[static_cast<u32>(list)] = static_cast<u32>(attributeLists.size());
}

void Numbering::addNewConstant(ValueId value, u32 owner, std::vector<ValueId>& list) {
  constantOwners_[indexOf(value)] = owner;
  const Constant& constant = module_.constant(value);
  addType(constant.type);
  if (constant.sourceType != TypeId::None)
    addType(constant.sourceType);
  for (const ValueId operand : constant.operands)
    addConstant(operand, owner, list);
  list.push_back(value);
}

/// Groups plain constants by type, to save records, and puts each other constant after its operands.
void Numbering::sortConstants(std::vector<ValueId>& list) const {
  const auto keyOf = [&](ValueId value) {
    const Constant& constant = module_.constant(value);
    return u64{constant.operands.empty() ? indexOf(constant.type) : ~0U} << 32 | indexOf(value);
  };
  std::sort(list.begin(), list.end(), [&](ValueId left, ValueId right) { return keyOf(left) < keyOf(right); });
}

u32 Numbering::numberConstants(std::span<const ValueId> list, u32 next) {
  for (const ValueId value : list)
    constantNumbers_[indexOf(value)] = next++;
  return next;
}

void Numbering::addBody(u32 index) {
  const Function& function = module_.functions[index];
  addType(TypeId::Label);
  for (const Instruction& instruction : function.instructions) {
    addType(instruction.type);
    if (instruction.opcode == Opcode::Call) {
      addAttributes(instruction.attributes);
      addConstant(instruction.callee(), index + 1, functionConstants_[index]);
    } else if (instruction.opcode == Opcode::GetElementPtr) {
      addType(instruction.sourceType());
    }
  }
  for (const ValueId operand : function.operandPool)
    addConstant(operand, index + 1, functionConstants_[index]);
  sortConstants(functionConstants_[index]);
}

std::vector<MetadataId> Numbering::findMetadataRoots() {
  std::vector<MetadataId> roots;
  for (const NamedMetadata& list : module_.namedMetadata)
    roots.insert(roots.end(), list.operands.begin(), list.operands.end());
  for (u32 index = 0; index < module_.functions.size(); ++index) {
    const Function& function = module_.functions[index];
    if (!hasBody(function))
      continue;
    for (const Attachment& attachment : function.attachments) {
      roots.push_back(attachment.node);
      attachmentKindCount = std::max(attachmentKindCount, static_cast<u32>(attachment.kind) + 1);
    }
    for (DebugLocation last; const DebugLocation& location : function.debugLocations) {
      if (location.scope != last.scope || location.inlinedAt != last.inlinedAt)
        roots.insert(roots.end(), {location.scope, location.inlinedAt});
      last = location;
    }
    for (const ValueId operand : function.operandPool) {
      if (kindOf(operand) != ValueKind::Metadata)
        continue;
      const MetadataId node{indexOf(operand)};
      if (!isLocal(module_[node].value))
        roots.push_back(node);
      else if (std::exchange(metadataNumbers_[indexOf(node)], 1) == 0)
        functionMetadata_[index].push_back(node);
    }
  }
  return roots;
}

void Numbering::addMetadata(std::vector<MetadataId> pending) {
  std::vector<bool> reached(module_.metadataCount());
  while (!pending.empty()) {
    const MetadataId node = pending.back();
    pending.pop_back();
    if (node == MetadataId::Null || reached[indexOf(node)])
      continue;
    reached[indexOf(node)] = true;
    pending.insert(pending.end(), module_[node].operands.begin(), module_[node].operands.end());
  }

  // Strings and values go first, because only nodes may be named before their definition.
  for (const bool leaves : {true, false}) {
    for (u32 index = 1; index < reached.size(); ++index) {
      const Metadata& node = module_[MetadataId{index}];
      if (!reached[index] || (node.kind < MetadataKind::Tuple) != leaves)
        continue;
      addConstant(node.value, ownedByModule, moduleConstants);
      moduleMetadata.push_back(MetadataId{index});
      metadataNumbers_[index] = static_cast<u32>(moduleMetadata.size());
    }
  }
}

void Numbering::enterFunction(u32 index) {
  function_ = index;
  const Function& function = module_.functions[index];
  const auto argumentCount = static_cast<u32>(module_[function.valueType].members.size());
  u32 next = firstInstruction_ = numberConstants(functionConstants(), firstArgument_ + argumentCount);
  instructionNumbers_.resize(function.instructions.size());
  for (size_t i = 0; i < function.instructions.size(); ++i) {
    instructionNumbers_[i] = next;
    next += function.instructions[i].type != TypeId::Void;
  }

  auto metadataCount = static_cast<u32>(moduleMetadata.size());
  for (const MetadataId node : functionMetadata())
    metadataNumbers_[indexOf(node)] = ++metadataCount;
}

} // namespace dxilc::dxil::bitcode
