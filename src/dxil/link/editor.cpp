#include "dxil/link/editor.h"

#include "dxil/container/function_flags.h"

#include <algorithm>
#include <numeric>

namespace dxilc::link {
namespace {

using dxil::Opcode;

bool hasEffects(const dxil::Module& module, const dxil::Function& function, const dxil::Instruction& instruction) {
  if (const std::optional<container::OpCall> call = container::asOpCall(module, function, instruction))
    return call->opcode != ops::Opcode::CreateHandleForLib && call->opcode != ops::Opcode::AnnotateHandle &&
           call->opcode != ops::Opcode::CreateHandleFromHeap;
  switch (instruction.opcode) {
  case Opcode::Store:
  case Opcode::Fence:
  case Opcode::CmpXchg:
  case Opcode::AtomicRmw:
  case Opcode::Call: return true;
  default: return isTerminator(instruction.opcode);
  }
}

} // namespace

Editor::Editor(dxil::Module& edited, ValueId function)
    : FunctionBuilder(edited, function), module(edited), replacements_(edited.function(function).instructions.size()) {}

std::vector<ValueId> Editor::operandsAt(u32 index) {
  const std::span<const ValueId> operands = function().operands(function().instructions[index]);
  return {operands.begin(), operands.end()};
}

std::optional<ops::Opcode> Editor::operationOf(ValueId value) {
  if (kindOf(value) != ValueKind::Instruction)
    return std::nullopt;
  const std::optional<container::OpCall> call = container::asOpCall(module, function(), (*this)[value]);
  return call ? std::optional(call->opcode) : std::nullopt;
}

Editor& Editor::before(u32 index) {
  anchors_.resize(function().instructions.size() - size(), anchor_);
  anchor_ = index;
  return *this;
}

/// Only code that never runs can have replacements that lead back to themselves.
ValueId Editor::resolve(ValueId value) {
  for (u32 steps = 0; kindOf(value) == ValueKind::Instruction && indexOf(value) < size(); ++steps) {
    if (replacements_[indexOf(value)] == ValueId::None)
      break;
    value = steps < size() ? replacements_[indexOf(value)] : module.undef(typeOf(value));
  }
  return value;
}

std::vector<bool> Editor::findLive() {
  dxil::Function& body = function();
  std::vector<bool> isLive(body.instructions.size());
  std::vector<u32> pending;
  for (u32 index = 0; index < isLive.size(); ++index) {
    if (resolve(instructionAt(index)) == instructionAt(index) && hasEffects(module, body, body.instructions[index])) {
      isLive[index] = true;
      pending.push_back(index);
    }
  }
  while (!pending.empty()) {
    const u32 user = pending.back();
    pending.pop_back();
    for (ValueId& used : body.operands(body.instructions[user])) {
      used = resolve(used);
      if (kindOf(used) == ValueKind::Instruction && !isLive[indexOf(used)]) {
        isLive[indexOf(used)] = true;
        pending.push_back(indexOf(used));
      }
    }
  }
  return isLive;
}

void Editor::commit() {
  before(0);
  const std::vector<bool> isLive = findLive();
  std::vector<u32> order(isLive.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](u32 index) { return !isLive[index]; });
  std::ranges::stable_sort(order, {},
                           [&](u32 index) { return index < size() ? 2 * index + 1 : 2 * anchors_[index - size()]; });
  renumber(order);
}

void Editor::renumber(std::span<const u32> order) {
  dxil::Function& body = function();
  std::vector<ValueId> renumbered(body.instructions.size());
  for (size_t position = 0; position < order.size(); ++position)
    renumbered[order[position]] = instructionAt(position);
  // Only debug information can still name an instruction that is gone.
  const auto newValueOf = [&](ValueId value) {
    value = resolve(value);
    if (kindOf(value) != ValueKind::Instruction)
      return value;
    return renumbered[indexOf(value)] != ValueId::None ? renumbered[indexOf(value)] : module.undef(typeOf(value));
  };

  dxil::Function fresh;
  for (const u32 index : order) {
    const auto position = static_cast<u32>(fresh.instructions.size());
    fresh.instructions.emplace_back(body.instructions[index]).firstOperand = static_cast<u32>(fresh.operandPool.size());
    for (const ValueId used : body.operands(body.instructions[index]))
      fresh.operandPool.push_back(mapOperand(module, used, newValueOf));
    for (const dxil::Attachment& attachment : body.attachmentsOf(index))
      fresh.attach(position, attachment.kind, attachment.node);
    if (!body.debugLocations.empty())
      fresh.debugLocations.push_back(body.debugLocation(index < size() ? index : anchors_[index - size()]));
    if (isTerminator(body.instructions[index].opcode))
      fresh.blocks.push_back({fresh.blocks.empty() ? 0 : fresh.blocks.back().end, position + 1});
  }
  replaceBody(body, std::move(fresh));
}

void replaceBody(dxil::Function& function, dxil::Function body) {
  function.blocks = std::move(body.blocks);
  function.instructions = std::move(body.instructions);
  function.operandPool = std::move(body.operandPool);
  function.attachments = std::move(body.attachments);
  function.debugLocations = std::move(body.debugLocations);
}

TypeId handleTypeOf(dxil::Module& module) {
  return module.structType("dx.types.Handle", {module.pointerType(TypeId::I8)});
}

ValueId bareHandleOf(Editor& editor, ValueId handle) {
  constexpr u32 mostWrappers = 64;
  for (u32 count = 0; count < mostWrappers; ++count) {
    const std::optional<ops::Opcode> operation = editor.operationOf(handle);
    if (operation != ops::Opcode::CreateHandleForLib && operation != ops::Opcode::AnnotateHandle)
      break;
    handle = editor.operand(indexOf(handle), 1);
  }
  return handle;
}

ValueId createHandleForLib(Editor& editor, ValueId object) {
  constexpr ops::Opcode opcode = ops::Opcode::CreateHandleForLib;
  dxil::Module& module = editor.module;
  const TypeId type = editor.typeOf(object);
  const ValueId function =
      declareOperation(module, ops::declarationName(opcode, ops::Overload::object(module[type].name)),
                       handleTypeOf(module), std::array{TypeId::I32, type},
                       module.functionAttributes({dxil::AttributeKind::NoUnwind, dxil::AttributeKind::ReadOnly}));
  return editor.call(function, std::array{module.int32(static_cast<u32>(opcode)), object});
}

ValueId declareOperation(dxil::Module& module, std::string_view name, TypeId result, std::span<const TypeId> parameters,
                         dxil::AttributesId attributes) {
  const TypeId type = module.functionType(result, parameters);
  // Declarations follow the definitions, so the search from the end is short.
  for (auto index = static_cast<u32>(module.functions.size()); index-- > 0 && module.functions[index].isDeclaration();)
    if (module.functions[index].valueType == type && module.functions[index].name == name)
      return makeValue(ValueKind::Function, index);
  return module.addFunction(name, type, attributes);
}

} // namespace dxilc::link
