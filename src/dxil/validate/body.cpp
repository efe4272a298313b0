#include "dxil/validate/body.h"

#include "dxil/validate/checks.h"

#include <algorithm>

namespace dxilc::validate {
namespace {

bool isLabelInRange(const dxil::Function& function, ValueId operand) {
  return kindOf(operand) != ValueKind::Block || indexOf(operand) < function.blocks.size();
}

/// What a FlowGraph needs.
bool hasSoundBlocks(const dxil::Function& function) {
  return std::ranges::all_of(function.blocks, [&](const dxil::Block& block) {
    return block.begin < block.end && block.end <= function.instructions.size() &&
           isTerminator(function.terminator(block).opcode) &&
           std::ranges::all_of(function.operands(function.terminator(block)),
                               [&](ValueId operand) { return isLabelInRange(function, operand); });
  });
}

} // namespace

u32 Body::variableBehind(ValueId value) const {
  // Unreachable code may define a pointer in terms of itself.
  constexpr u32 longestChain = 64;
  for (u32 step = 0; step < longestChain && kindOf(value) == ValueKind::Instruction; ++step) {
    const dxil::Instruction& instruction = function.instruction(value);
    if (instruction.opcode != dxil::Opcode::GetElementPtr && instruction.opcode != dxil::Opcode::BitCast &&
        instruction.opcode != dxil::Opcode::Load)
      return noIndex;
    value = function.operands(instruction)[0];
  }
  return context.variableBehind(value);
}

std::optional<u64> OpCall::requireConstant(size_t position) const {
  const std::optional<u64> value = constant(position);
  if (!value)
    fail(Rule::InstrOpConst, "operand '{}' of {} must be a constant", parameterName(position), info.name);
  return value;
}

void OpCall::requireDefined(size_t first, size_t end) const {
  for (size_t position = first; position < end; ++position)
    if (isUndef(position))
      fail(Rule::InstrNoReadingUninitialized, "operand '{}' of {} is uninitialized", parameterName(position),
           info.name);
}

void OpCall::requireBelow(size_t position, u64 limit) const {
  if (const std::optional<u64> value = constant(position); value && *value >= limit)
    fail(Rule::InstrOperandRange, "operand '{}' of {} is {}, but must be less than {}", parameterName(position),
         info.name, *value, limit);
}

bool checkBody(Context& context, ValueId id, Depth depth) {
  const dxil::Function& function = context.module.function(id);
  if (!hasSoundBlocks(function)) {
    context.fail(Rule::BitcodeValid, {function.loc}, "a block of '{}' does not end in a sound terminator",
                 function.name);
    return false;
  }
  Body body(context, id);
  const u32 errorsBefore = context.reporter.errorCount();
  checkTyping(body);
  if (context.reporter.errorCount() != errorsBefore)
    return false;
  checkControlFlow(body);
  identifyOperations(body);
  if (depth == Depth::Soundness)
    return true;
  checkInstructions(body);
  checkAttachments(body);
  checkCallOrder(body);
  return true;
}

} // namespace dxilc::validate
