// The built-ins that SPIR-V does in another way than DXIL. Each family gives no handler for one that is not its own.

#pragma once

#include "hlsl/lower/vulkan/abi.h"
#include "hlsl/lower/vulkan/native.h"

namespace dxilc::lower::vulkan {

Rule mathRule(Builtin builtin);
Rule bitRule(Builtin builtin);
Rule waveRule(Builtin builtin);
Rule barrierRule(Builtin builtin);
Rule stageRule(Builtin builtin);
Rule resourceRule(Builtin builtin);
Rule rayRule(Builtin builtin);
Rule inlineRule(Builtin builtin);

/// Lowers a call as every other target does.
inline BuiltinResult bySharedRule(Call& call) {
  call.rule = builtins::sharedRuleFor(call.builtin());
  return call.rule.handler(call);
}

/// The shared rules fold such a call, where a Native instruction would stay.
inline bool takesConstants(Call& call) {
  for (u32 i = 0; i < call.count(); ++i)
    if (!std::ranges::all_of(call[i], &Value::isConstant))
      return false;
  return true;
}

/// Of a value of HLSL, with its sign.
inline Declared spirvTypeOf(const Call& call, const Type* type) { return abiOf(call.context).types.of(type); }

inline void appendArgument(Native& instruction, Call& call, u32 argument) {
  const Values scalars = call[argument];
  instruction.value(spirvTypeOf(call, call.type(argument)), scalars);
}

void discardPixelIf(Context& context, Value condition);
Value isHelperInvocation(Context& context);
/// What GroupMemoryBarrierWithGroupSync does.
void synchronizeGroup(Context& context);
/// Ends an amplification shader.
void launchMeshes(Context& context);
/// A call of a function that has vk::ext_instruction.
Operand callInstruction(Context& context, const sema::Function& function, std::span<const Operand> arguments);

} // namespace dxilc::lower::vulkan
