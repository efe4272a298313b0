#include "run/exec/block_order.h"
#include "run/exec/error.h"
#include "run/exec/function_decoder.h"
#include "run/exec/instrumenter.h"
#include "run/exec/shader.h"

namespace dxilc::exec {
namespace {

constexpr u32 maxCallDepth = 64;

/// Hints to an optimiser or a debugger.
bool isAnnotation(const dxil::Function& callee) {
  return callee.name.starts_with("llvm.dbg.") || callee.name.starts_with("llvm.lifetime.");
}

} // namespace

FunctionDecoder::FunctionDecoder(ProgramBuilder& builder, const dxil::Function& function,
                                 std::vector<Registers> arguments, std::optional<Continuation> continuation,
                                 u32 callDepth)
    : builder_(builder), module_(builder.module), function_(function), arguments_(std::move(arguments)),
      continuation_(continuation), callDepth_(callDepth), values_(function.instructions.size()) {
  if (function.isDeclaration())
    refuse("the function '{}' has no body", function.name);
  if (callDepth > maxCallDepth)
    refuse("calls are recursive, or nested more than {} deep", maxCallDepth);
}

void FunctionDecoder::decode(Label entry) {
  std::vector<Label> starts{entry};
  while (starts.size() < function_.blocks.size())
    starts.push_back(builder_.newLabel());
  edgeTargets_ = starts;
  for (size_t i = 0; i < values_.size(); ++i)
    if (function_.instructions[i].opcode == dxil::Opcode::Phi)
      values_[i] = builder_.newRegisters(function_.instructions[i].type);

  for (const Position position : orderBlocks(function_)) {
    Label& target = edgeTargets_[position.block];
    builder_.beginBlock(target);
    if (position.isLoopEnd) {
      builder_.addEdge(starts[position.block]);
      target = starts[position.block]; // Only irreducible flow comes back from here on.
    } else {
      target = position.isLoopHeader ? builder_.newLabel() : target;
      decodeBlock(position.block);
    }
  }
}

void FunctionDecoder::decodeBlock(u32 block) {
  currentBlock_ = block;
  for (u32 i = function_.blocks[block].begin; i < function_.blocks[block].end; ++i) {
    const Instruction& instruction = function_.instructions[i];
    const Operands operands = function_.operands(instruction);
    builder_.beginInstruction(function_, i, continuation_ ? std::optional(continuation_->call) : std::nullopt);
    if (builder_.instrumenter)
      builder_.instrumenter->before(builder_, {function_, i, [this](dxil::ValueId value) { return findValue(value); }});
    if (isTerminator(instruction.opcode))
      decodeTerminator(instruction, operands);
    else if (instruction.opcode == dxil::Opcode::Call)
      values_[i] = decodeCall(instruction, operands);
    else if (instruction.opcode != dxil::Opcode::Phi)
      values_[i] = decodeValue(instruction, operands);
  }
}

void FunctionDecoder::decodeTerminator(const Instruction& instruction, Operands operands) {
  if (instruction.opcode == dxil::Opcode::Unreachable) {
    builder_.block().exit = Block::Exit::Unreachable;
  } else if (instruction.opcode == dxil::Opcode::Ret) {
    if (!continuation_)
      return;
    std::vector<Move> moves;
    const Registers result = operands.empty() ? Registers() : valueOf(operands[0]);
    for (size_t i = 0; i < std::min(result.size(), continuation_->result.size()); ++i)
      moves.push_back({continuation_->result[i], result[i]});
    builder_.addEdge(continuation_->label, 0, std::move(moves));
  } else if (operands.size() == 1) {
    addEdgeTo(operands[0], 0);
  } else if (instruction.opcode == dxil::Opcode::Br) {
    builder_.block().selector = scalarValueOf(operands[0]);
    addEdgeTo(operands[1], 1);
    addEdgeTo(operands[2], 0);
  } else {
    builder_.block().selector = scalarValueOf(operands[0]);
    for (size_t i = 2; i + 1 < operands.size(); i += 2)
      addEdgeTo(operands[i + 1], constantArgument(operands[i]));
    addEdgeTo(operands[1], 0);
  }
}

void FunctionDecoder::addEdgeTo(dxil::ValueId target, u64 selected) {
  std::vector<Move> moves = phiMovesTo(function_.blocks[indexOf(target)]);

  // The phis of a block take their values at once, so one that reads another needs a copy of the old value.
  std::ranges::sort(moves, {}, &Move::to);
  std::vector<Move> ordered;
  for (Move& move : moves) {
    if (move.from != move.to && std::ranges::binary_search(moves, move.from, {}, &Move::to)) {
      ordered.push_back({builder_.newRegister(Scalar::I64), move.from});
      move.from = ordered.back().to;
    }
  }
  ordered.insert(ordered.end(), moves.begin(), moves.end());
  builder_.addEdge(edgeTargets_[indexOf(target)], selected, std::move(ordered));
}

std::vector<Move> FunctionDecoder::phiMovesTo(const dxil::Block& target) {
  const dxil::ValueId source = makeValue(dxil::ValueKind::Block, currentBlock_);
  std::vector<Move> moves;
  for (u32 phi = target.begin; function_.instructions[phi].opcode == dxil::Opcode::Phi; ++phi) {
    const Operands operands = function_.operands(function_.instructions[phi]);
    const auto label = std::ranges::find(operands, source);
    if (label == operands.end() || label == operands.begin())
      refuse("a phi has no value for one of its predecessors");
    const Registers incoming = extract(valueOf(label[-1]), 0, values_[phi].size());
    for (size_t i = 0; i < incoming.size(); ++i)
      moves.push_back({values_[phi][i], incoming[i]});
  }
  return moves;
}

Registers FunctionDecoder::decodeCall(const Instruction& instruction, Operands operands) {
  if (const u32 number = module_.dxilOpcode(function_, instruction); number != dxil::notADxilOp) {
    const std::optional<ops::Opcode> opcode = ops::opcodeFrom(number);
    if (!opcode)
      cannotRun("DXIL operation {} is unknown", number);
    return decodeOperation(*opcode, instruction, operands.subspan(1));
  }
  if (kindOf(instruction.callee()) != dxil::ValueKind::Function)
    refuse("the shader calls through a pointer");
  const dxil::Function& callee = module_.function(instruction.callee());
  if (isAnnotation(callee))
    return {};

  std::vector<Registers> arguments;
  for (const dxil::ValueId operand : operands)
    arguments.push_back(valueOf(operand));
  const Continuation continuation{builder_.newLabel(), builder_.newRegisters(instruction.type),
                                  builder_.block().origin};
  const Label entry = builder_.newLabel();
  builder_.addEdge(entry);
  FunctionDecoder(builder_, callee, std::move(arguments), continuation, callDepth_ + 1).decode(entry);
  builder_.beginBlock(continuation.label);
  return continuation.result;
}

void FunctionDecoder::endBlockAtBarrier() {
  const Label rest = builder_.newLabel();
  ++builder_.block().events[Event::Barrier];
  builder_.block().exit = Block::Exit::Barrier;
  builder_.addEdge(rest);
  builder_.beginBlock(rest);
}

Program decode(const Shader& shader, Rounding rounding, Instrumenter* instrumenter) {
  ProgramBuilder builder(shader, rounding);
  builder.instrumenter = instrumenter;
  FunctionDecoder(builder, shader.module.function(shader.entry().function), {}, std::nullopt, 0)
      .decode(builder.newLabel());
  return builder.finish();
}

} // namespace dxilc::exec
