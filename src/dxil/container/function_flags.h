#pragma once

#include "dxil/module/module.h"
#include "dxil/module/shader.h"
#include "ops/ops.h"

#include <optional>

namespace dxilc::container {

/// A call of a DXIL operation whose operand count is right.
struct OpCall {
  ops::Opcode opcode;
  /// Those after the opcode.
  std::span<const dxil::ValueId> operands;
};

inline std::optional<OpCall> asOpCall(const dxil::Module& module, const dxil::Function& function,
                                      const dxil::Instruction& instruction) {
  const std::optional<ops::Opcode> opcode = ops::opcodeFrom(module.dxilOpcode(function, instruction));
  if (!opcode || instruction.operandCount != ops::info(*opcode).parameters.size() + 1)
    return std::nullopt;
  return OpCall{*opcode, function.operands(instruction).subspan(1)};
}

bool isWaveOp(ops::Opcode opcode);
/// False for a call that is no barrier.
bool barrierNeedsGroup(const dxil::Module& module, const OpCall& call);

/// The entry point that a function is, or null.
const dxil::EntryPoint* entryPointOf(const dxil::Shader& shader, u32 function);

/// The shader flags that one function needs by itself, or none for a declaration.
u64 flagsOfFunction(const dxil::Module& module, const dxil::Shader& shader, u32 function);

} // namespace dxilc::container
