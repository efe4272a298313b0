// Atomics and barriers.

#include "hlsl/lower/core/abi.h"

namespace dxilc::lower::builtins {
namespace {

using ops::AtomicOp;

/// A method names its target by a buffer and an address, and a function by one reference.
u32 firstAtomicOperand(Call& call) { return call.type(0)->isResource() ? 2 : 1; }

const Place* atomicTarget(Call& call) {
  if (!call.type(0)->isResource())
    return call.place(0);
  return call.context.abi.placeOf(call.context, {call.type(0), call[0], call.type(2), call[1]});
}

Value atomicOperand(Call& call, u32 argument) {
  return call.builder.cast(Op::Bitcast, call[argument][0], ir::integerOfWidth(sema::bitWidth(call.scalar(argument))));
}

/// Gives the old value to the argument at `original`, if the call has one.
void performAtomic(Call& call, const Place* target, const Atomic& operation, u32 original) {
  const Place* place = call.optionalPlace(original);
  const Value old = target->atomic(call.context, 0, operation);
  if (place)
    store(call.context, place,
          call.context.single(call.builder.cast(Op::Bitcast, old, call.context.irType(call.scalar(original)))));
}

template <AtomicOp Signed, AtomicOp Unsigned = Signed> BuiltinResult modifyAtomically(Call& call) {
  const Place* target = atomicTarget(call);
  const u32 value = firstAtomicOperand(call);
  const AtomicOp op = sema::isSignedInteger(call.scalar(call.type(0)->isResource() ? value : 0)) ? Signed : Unsigned;
  performAtomic(call, target, {op, atomicOperand(call, value), {}}, value + 1);
  return {};
}

BuiltinResult compareAndExchange(Call& call) {
  const Place* target = atomicTarget(call);
  const u32 first = firstAtomicOperand(call);
  const Value expected = atomicOperand(call, first);
  performAtomic(call, target, {AtomicOp::Exchange, atomicOperand(call, first + 1), expected}, first + 2);
  return {};
}

BuiltinResult fixedBarrier(Call& call) {
  call.builder.dxil(call.rule.op, {}, {call.builder.int32(call.rule.mode)});
  return {};
}

/// Whether the threads of a group can see each other. An exported function may be called from such a shader.
bool hasVisibleGroup(const Context& context) {
  if (context.stage == Stage::Node)
    return context.module.entryPoints.back().properties.node.launch != ops::NodeLaunch::Thread;
  return context.stage == Stage::Compute || context.stage == Stage::Mesh || context.stage == Stage::Amplification ||
         context.stage == Stage::Library;
}

/// The widest group of threads that shares some memory.
enum class Sharing : u8 { Thread, Group, Device };

Sharing sharingOfMemory(const Context& context, u64 types) {
  using ops::MemoryType;
  constexpr u32 nodeMemory = MemoryType::NodeInput | MemoryType::NodeOutput;
  if (types == MemoryType::All)
    return Sharing::Device;
  if ((types & MemoryType::GroupShared) && !hasVisibleGroup(context))
    context.fail("'Barrier' cannot take GROUP_SHARED_MEMORY in a shader that has no thread group");
  if ((types & nodeMemory) && context.stage != Stage::Node && context.stage != Stage::Library)
    context.fail("'Barrier' can only take NODE_INPUT_MEMORY or NODE_OUTPUT_MEMORY in a node shader");
  return types == 0 ? Sharing::Thread : types == MemoryType::GroupShared ? Sharing::Group : Sharing::Device;
}

Sharing sharingOfBarrier(Call& call) {
  using enum sema::ObjectKind;
  const Type* subject = call.type(0);
  if (subject->isNumeric())
    return sharingOfMemory(call.context, call.context.bitsOf(call[0][0]).value_or(ops::MemoryType::All));
  if (subject->isResource() || subject->is(DispatchNodeInputRecord) || subject->is(RWDispatchNodeInputRecord))
    return Sharing::Device;
  const bool isPerThread = subject->is(ThreadNodeInputRecord) || subject->is(RWThreadNodeInputRecord) ||
                           subject->is(ThreadNodeOutputRecords);
  return isPerThread ? Sharing::Thread : Sharing::Group;
}

BuiltinResult flaggedBarrier(Call& call) {
  using ops::BarrierSemantic;
  call.requireOperation();
  const Sharing sharing = sharingOfBarrier(call);
  const u64 semantics = call.context.bitsOf(call[1][0]).value_or(0);
  if ((semantics & (BarrierSemantic::GroupSync | BarrierSemantic::GroupScope)) && !hasVisibleGroup(call.context))
    call.context.fail("'Barrier' cannot take GROUP_SYNC or GROUP_SCOPE in a shader that has no thread group");
  if ((semantics & BarrierSemantic::DeviceScope) && sharing < Sharing::Device)
    call.context.fail("'Barrier' has DEVICE_SCOPE, but names no memory that the device shares");
  if ((semantics & BarrierSemantic::GroupScope) && sharing < Sharing::Group)
    call.context.fail("'Barrier' has GROUP_SCOPE, but names no memory that a group shares");
  return direct(call);
}

} // namespace

Rule synchronizationRule(Builtin builtin) {
  constexpr u32 device = ops::BarrierMode::UavFenceGlobal, group = ops::BarrierMode::GroupSharedFence,
                sync = ops::BarrierMode::SyncThreadGroup;
  switch (builtin) {
  case Builtin::AtomicAdd:
  case Builtin::RawAdd:
  case Builtin::RawAdd64: return {modifyAtomically<AtomicOp::Add>};
  case Builtin::AtomicAnd:
  case Builtin::RawAnd:
  case Builtin::RawAnd64: return {modifyAtomically<AtomicOp::And>};
  case Builtin::AtomicOr:
  case Builtin::RawOr:
  case Builtin::RawOr64: return {modifyAtomically<AtomicOp::Or>};
  case Builtin::AtomicXor:
  case Builtin::RawXor:
  case Builtin::RawXor64: return {modifyAtomically<AtomicOp::Xor>};
  case Builtin::AtomicMin:
  case Builtin::RawMin:
  case Builtin::RawMin64: return {modifyAtomically<AtomicOp::IMin, AtomicOp::UMin>};
  case Builtin::AtomicMax:
  case Builtin::RawMax:
  case Builtin::RawMax64: return {modifyAtomically<AtomicOp::IMax, AtomicOp::UMax>};
  case Builtin::AtomicExchange:
  case Builtin::RawExchange:
  case Builtin::RawExchange64:
  case Builtin::RawExchangeFloat: return {modifyAtomically<AtomicOp::Exchange>};
  case Builtin::AtomicCompareStore:
  case Builtin::AtomicCompareStoreFloat:
  case Builtin::AtomicCompareExchange:
  case Builtin::AtomicCompareExchangeFloat:
  case Builtin::RawCompareStore:
  case Builtin::RawCompareStore64:
  case Builtin::RawCompareStoreFloat:
  case Builtin::RawCompareExchange:
  case Builtin::RawCompareExchange64:
  case Builtin::RawCompareExchangeFloat: return {compareAndExchange};
  case Builtin::AllMemoryBarrier: return {fixedBarrier, Op::Barrier, device | group};
  case Builtin::AllMemoryBarrierWithGroupSync: return {fixedBarrier, Op::Barrier, device | group | sync};
  case Builtin::DeviceMemoryBarrier: return {fixedBarrier, Op::Barrier, device};
  case Builtin::DeviceMemoryBarrierWithGroupSync: return {fixedBarrier, Op::Barrier, device | sync};
  case Builtin::GroupMemoryBarrier: return {fixedBarrier, Op::Barrier, group};
  case Builtin::GroupMemoryBarrierWithGroupSync: return {fixedBarrier, Op::Barrier, group | sync};
  case Builtin::BarrierByType: return {flaggedBarrier, Op::BarrierByMemoryType};
  case Builtin::BarrierByResource: return {flaggedBarrier, Op::BarrierByMemoryHandle};
  case Builtin::BarrierByRecord: return {flaggedBarrier, Op::BarrierByNodeRecordHandle};
  case Builtin::DebugBreak: return {direct, Op::DebugBreak};
  case Builtin::IsDebuggingEnabled: return {direct, Op::IsDebuggingEnabled};
  default: return {};
  }
}

} // namespace dxilc::lower::builtins
