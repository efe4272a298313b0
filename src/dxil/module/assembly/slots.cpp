#include "dxil/module/assembly/slots.h"

#include "dxil/module/debug_info.h"

#include <algorithm>
#include <utility>

namespace dxilc::dxil::assembly {
namespace {

/// Pushes a node's operands so that they pop in the order in which LLVM holds them.
void pushOperands(std::vector<MetadataId>& pending, const Metadata& node) {
  pending.insert(pending.end(), node.operands.rbegin(), node.operands.rend());
  using enum DebugKind;
  const DebugKind kind = node.debugKind;
  // These hold their file first, though their records do not.
  if (kind == Subprogram || kind == LexicalBlock || kind == LexicalBlockFile || kind == Namespace)
    pending.push_back(MetadataId{static_cast<u32>(debugField(node, "file"))});
}

/// Lists the identified structs in the order of their first use.
class StructFinder {
public:
  explicit StructFinder(const Module& module)
      : module_(module), seenTypes_(module.typeCount()), seenConstants_(module.constantCount()),
        seenNodes_(module.metadataCount()) {}

  std::vector<TypeId> find() {
    for (const Variable& variable : module_.variables) {
      visit(variable.pointerType);
      visit(variable.initializer);
    }
    for (const Function& function : module_.functions) {
      visit(function.pointerType);
      for (u32 index = 0; index < function.instructions.size(); ++index)
        visit(function, index);
    }
    for (const NamedMetadata& list : module_.namedMetadata)
      for (const MetadataId node : list.operands)
        visit(node);
    return std::move(found_);
  }

private:
  static bool firstVisit(std::vector<u8>& seen, u32 index) { return !std::exchange(seen[index], 1); }

  void visit(TypeId root) {
    if (!firstVisit(seenTypes_, indexOf(root)))
      return;
    for (std::vector<TypeId> pending{root}; !pending.empty();) {
      const TypeId id = pending.back();
      pending.pop_back();
      const Type& type = module_[id];
      if (type.identified)
        found_.push_back(id);
      const auto push = [&](TypeId inner) {
        if (firstVisit(seenTypes_, indexOf(inner)))
          pending.push_back(inner);
      };
      std::for_each(type.members.rbegin(), type.members.rend(), push);
      push(type.element);
    }
  }

  void visit(ValueId value) {
    if (kindOf(value) == ValueKind::Metadata)
      return visit(MetadataId{indexOf(value)});
    if (kindOf(value) != ValueKind::Constant || !firstVisit(seenConstants_, indexOf(value)))
      return;
    const Constant& constant = module_.constant(value);
    visit(constant.type);
    for (const ValueId operand : constant.operands)
      visit(operand);
  }

  void visit(MetadataId root) {
    for (std::vector<MetadataId> pending{root}; !pending.empty();) {
      const MetadataId id = pending.back();
      pending.pop_back();
      if (!firstVisit(seenNodes_, indexOf(id)))
        continue;
      visit(module_[id].value);
      pushOperands(pending, module_[id]);
    }
  }

  void visit(const Function& function, u32 index) {
    const Instruction& instruction = function.instructions[index];
    const std::span<const ValueId> operands = function.operands(instruction);
    visit(instruction.type);
    if (instruction.opcode == Opcode::Store)
      visit(operands[1]);
    for (const ValueId operand : operands)
      visit(operand);
    for (const Attachment& attachment : function.attachmentsOf(index))
      visit(attachment.node);
  }

  const Module& module_;
  std::vector<u8> seenTypes_;
  std::vector<u8> seenConstants_;
  std::vector<u8> seenNodes_;
  std::vector<TypeId> found_;
};

} // namespace

ModuleSlots::ModuleSlots(const Module& module)
    : structs(StructFinder(module).find()), module_(module), structSlots_(module.typeCount(), noSlot),
      nodeSlots_(module.metadataCount(), noSlot), groupSlots_(module.attributesCount(), noSlot) {
  std::stable_partition(structs.begin(), structs.end(), [&](TypeId type) { return module[type].name.empty(); });
  for (u32 slot = 0; slot < structs.size(); ++slot)
    structSlots_[indexOf(structs[slot])] = slot;
  numberGlobals();
  for (const NamedMetadata& list : module.namedMetadata)
    for (const MetadataId node : list.operands)
      numberNode(node);
  for (const Function& function : module.functions)
    numberAttributes(function.attributes);
  for (const Function& function : module.functions)
    numberBody(function);
}

void ModuleSlots::numberGlobals() {
  const auto number = [&](const auto& globals, ValueKind kind) {
    for (u32 index = 0; index < globals.size(); ++index)
      if (globals[index].name.empty())
        globalSlots_.emplace(makeValue(kind, index), static_cast<u32>(globalSlots_.size()));
  };
  number(module_.variables, ValueKind::Variable);
  number(module_.functions, ValueKind::Function);
}

void ModuleSlots::numberAttributes(AttributesId id) {
  u32& slot = groupSlots_[static_cast<u32>(id)];
  const std::span<const Attribute> own = module_.attributesAt(id, Attribute::ofFunction);
  if (slot != noSlot || own.empty())
    return;
  const auto same = std::find_if(attributeGroups.begin(), attributeGroups.end(), [&](std::span<const Attribute> group) {
    return std::equal(group.begin(), group.end(), own.begin(), own.end());
  });
  slot = static_cast<u32>(same - attributeGroups.begin());
  if (same == attributeGroups.end())
    attributeGroups.push_back(own);
}

void ModuleSlots::numberNode(MetadataId root) {
  for (std::vector<MetadataId> pending{root}; !pending.empty();) {
    const MetadataId id = pending.back();
    pending.pop_back();
    const Metadata& node = module_[id];
    u32& slot = nodeSlots_[indexOf(id)];
    if (node.kind < MetadataKind::Tuple || slot != noSlot)
      continue;
    slot = static_cast<u32>(nodes.size());
    if (node.debugKind == DebugKind::Location && !node.distinct) {
      // It is the same node as an equal location of an instruction.
      const auto field = [&](std::string_view name) { return static_cast<u32>(debugField(node, name)); };
      const LocationKey key{field("line"), field("column"), field("scope"), field("inlinedAt")};
      slot = locationSlots_.emplace(key, slot).first->second;
      if (slot != nodes.size())
        continue;
    }
    nodes.push_back({id});
    pushOperands(pending, node);
  }
}

void ModuleSlots::numberLocation(const DebugLocation& location) {
  if (location.scope == MetadataId::Null ||
      !locationSlots_.emplace(keyOf(location), static_cast<u32>(nodes.size())).second)
    return;
  nodes.push_back({.location = location});
  numberNode(location.scope);
  numberNode(location.inlinedAt);
}

void ModuleSlots::numberBody(const Function& function) {
  for (u32 index = 0; index < function.instructions.size(); ++index) {
    const Instruction& instruction = function.instructions[index];
    for (const ValueId operand : function.operands(instruction))
      if (kindOf(operand) == ValueKind::Metadata)
        numberNode(MetadataId{indexOf(operand)});
    numberLocation(function.debugLocation(index));
    for (const Attachment& attachment : function.attachmentsOf(index))
      numberNode(attachment.node);
    numberAttributes(instruction.attributes);
  }
}

FunctionSlots::FunctionSlots(const Module& module, const Function& function) {
  u32 next = 0;
  const auto number = [&](std::vector<u32>& slots, ValueKind kind, bool isValue) {
    const bool isUnnamed = isValue && function.nameOf(makeValue(kind, static_cast<u32>(slots.size()))).empty();
    slots.push_back(isUnnamed ? next++ : noSlot);
  };
  while (arguments_.size() < module[function.valueType].members.size())
    number(arguments_, ValueKind::Argument, true);
  for (const Block& block : function.blocks) {
    number(blocks_, ValueKind::Block, true);
    for (u32 index = block.begin; index < block.end; ++index)
      number(instructions_, ValueKind::Instruction, function.instructions[index].type != TypeId::Void);
  }
}

u32 FunctionSlots::operator[](ValueId local) const {
  const std::vector<u32>& slots = kindOf(local) == ValueKind::Instruction ? instructions_
                                  : kindOf(local) == ValueKind::Block     ? blocks_
                                                                          : arguments_;
  return indexOf(local) < slots.size() ? slots[indexOf(local)] : noSlot;
}

} // namespace dxilc::dxil::assembly
