#include "import/dxil/routines.h"

#include "dxil/module/flow_graph.h"
#include "dxil/module/globals.h"
#include "dxil/module/names.h"
#include "import/dxil/refusal.h"
#include "ops/ops.h"

#include <algorithm>

namespace dxilc::dxil_import {
namespace {

using dxil::Opcode;
using dxil::ValueId;
using dxil::ValueKind;

constexpr u32 deepestCall = 256;
constexpr u32 mostInstructions = 1U << 22;
constexpr u32 beingMeasured = ~0U;
constexpr size_t longestSearchedPhi = 32;

void planRegions(Routine& routine, const dxil::FlowGraph& graph) {
  const dxil::Function& function = routine.function;
  routine.blocks.assign(graph.order().begin(), graph.order().end());
  routine.nodes.resize(function.blocks.size());
  for (u32 block = 0; block < function.blocks.size(); ++block)
    routine.nodes[block] = graph.isReachable(block) ? graph.rankOf(block) : flow::none;
  std::vector<flow::Block> blocks(routine.blocks.size());
  for (u32 node = 0; node < blocks.size(); ++node) {
    if (node != 0)
      blocks[node].dominator = routine.nodes[graph.dominatorOf(routine.blocks[node])];
    for (const ValueId operand : function.operands(function.terminator(routine.blockOf(node))))
      if (kindOf(operand) == ValueKind::Block)
        blocks[node].successors.push_back(routine.nodes[indexOf(operand)]);
  }
  routine.plan = flow::Plan(std::move(blocks));
}

void findEscapingValues(Routine& routine, const dxil::FlowGraph& graph) {
  const dxil::Function& function = routine.function;
  // An outer loop has a lower number.
  std::vector<u32> loopLeft(function.instructions.size(), flow::none);
  for (u32 index = 0; index < function.instructions.size(); ++index) {
    const dxil::Instruction& user = function.instructions[index];
    const std::span<const ValueId> operands = function.operands(user);
    for (size_t i = 0; i < operands.size(); ++i) {
      if (kindOf(operands[i]) != ValueKind::Instruction)
        continue;
      const u32 value = indexOf(operands[i]);
      const u32 from = routine.nodes[graph.blockOf(value)];
      const u32 to = routine.nodes[user.opcode == Opcode::Phi ? indexOf(operands[i + 1]) : graph.blockOf(index)];
      if (from != to && to != flow::none && function.instructions[value].opcode != Opcode::Alloca)
        loopLeft[value] = std::min(loopLeft[value], routine.plan.loopLeft(from, to));
    }
  }
  for (u32 index = 0; index < loopLeft.size(); ++index)
    if (loopLeft[index] != flow::none)
      routine.escaping[loopLeft[index]].push_back(index);
}

} // namespace

ValueId Routine::incoming(u32 phi, u32 fromNode) const {
  const std::span<const ValueId> operands = function.operands(function.instructions[phi]);
  if (operands.size() > longestSearchedPhi)
    return indexedIncoming.at({phi, blocks[fromNode]});
  return std::ranges::find(operands, makeValue(ValueKind::Block, blocks[fromNode]))[-1];
}

Routines::Routines(const dxil::Module& source, std::span<const ValueId> roots)
    : source_(source), sizes_(source.functions.size()), routines_(source.functions.size()),
      usesVariable_(source.variables.size()) {
  for (const ValueId root : roots)
    measure(root, 0);
}

u32 Routines::measure(ValueId id, u32 depth) {
  if (kindOf(id) != ValueKind::Function)
    fail("an indirect call has no meaning in DXIL");
  const dxil::Function& function = source_.function(id);
  if (function.isDeclaration() && depth != 0 && (function.isDxilOp || function.name.starts_with("llvm.")))
    return 0;
  const std::string_view name = dxil::unmangledName(function.name);
  if (function.isDeclaration())
    fail("the function '{}' is not defined", name);
  u32& size = sizes_[indexOf(id)];
  if (size == beingMeasured)
    fail("the function '{}' calls itself, which DXIL does not allow", name);
  if (size != 0)
    return size;
  if (depth == deepestCall)
    fail("calls are nested more than {} deep at '{}'", deepestCall, name);

  size = beingMeasured;
  u64 total = function.instructions.size();
  for (const dxil::Instruction& instruction : function.instructions)
    if (instruction.opcode == Opcode::Call)
      total += measure(instruction.callee(), depth + 1);
  if (total > mostInstructions)
    fail("with its calls expanded, '{}' has more than {} instructions", name, mostInstructions);
  functions_.push_back(id);
  return size = static_cast<u32>(total);
}

void Routines::study() {
  for (const ValueId id : functions_) {
    Routine& routine = *(routines_[indexOf(id)] = std::make_unique<Routine>(source_.function(id)));
    const dxil::FlowGraph graph(routine.function);
    planRegions(routine, graph);
    if (graph.hasLoops())
      findEscapingValues(routine, graph);
    for (u32 index = 0; index < routine.function.instructions.size(); ++index)
      studyInstruction(routine, index);
  }
}

void Routines::studyInstruction(Routine& routine, u32 index) {
  const dxil::Function& function = routine.function;
  const dxil::Instruction& instruction = function.instructions[index];
  const std::span<const ValueId> operands = function.operands(instruction);
  const auto calls = [&](const dxil::Instruction& call, ops::Opcode op) {
    return source_.dxilOpcode(function, call) == static_cast<u32>(op);
  };
  if (instruction.opcode == Opcode::Alloca)
    routine.allocas.push_back(index);
  if (instruction.opcode == Opcode::Phi && operands.size() > longestSearchedPhi)
    for (size_t i = 0; i < operands.size(); i += 2)
      routine.indexedIncoming[{index, indexOf(operands[i + 1])}] = operands[i];
  if (calls(instruction, ops::Opcode::DispatchMesh))
    payloads_[source_[source_.typeOf(function, operands.back())].element] = true;
  for (const ValueId operand : operands) {
    if (kindOf(operand) == ValueKind::Instruction)
      movesBareHeapHandles_ |= calls(function.instruction(operand), ops::Opcode::CreateHandleFromHeap) &&
                               !calls(instruction, ops::Opcode::AnnotateHandle);
    else if (const ValueId variable = variableBehind(source_, operand); variable != ValueId::None)
      usesVariable_[indexOf(variable)] = true;
  }
}

} // namespace dxilc::dxil_import
