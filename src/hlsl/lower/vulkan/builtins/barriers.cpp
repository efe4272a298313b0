#include "hlsl/lower/vulkan/builtins/rules.h"

namespace dxilc::lower::vulkan {

namespace {

using ops::BarrierSemantic;
using ops::MemoryType;

/// The arguments are those of HLSL's Barrier.
void emitBarrier(Context& context, u32 memory, u32 semantics) {
  using enum spv::MemorySemanticsMask;
  const Vulkan& abi = abiOf(context);
  const bool waits = (semantics & BarrierSemantic::GroupSync) != 0,
             isOfDevice = (semantics & BarrierSemantic::DeviceScope) != 0;
  const bool ordersMemory = (memory & (MemoryType::Uav | MemoryType::GroupShared)) != 0 &&
                            (isOfDevice || (semantics & BarrierSemantic::GroupScope) != 0);
  if (!waits && !ordersMemory)
    return;
  const spv::MemorySemanticsMask mask = AcquireRelease |
                                        ((memory & MemoryType::Uav) != 0 ? UniformMemory | ImageMemory : MaskNone) |
                                        ((memory & MemoryType::GroupShared) != 0 ? WorkgroupMemory : MaskNone) |
                                        (abi.options.usesVulkanMemoryModel ? MakeAvailable | MakeVisible : MaskNone);
  Native barrier(context, waits ? spv::Op::OpControlBarrier : spv::Op::OpMemoryBarrier);
  if (waits)
    barrier.constant(spv::Scope::Workgroup);
  if (waits || !isOfDevice)
    barrier.onlyIn(groupStages, "a barrier for a group");
  barrier.constant(isOfDevice ? abi.deviceScope() : spv::Scope::Workgroup)
      .constant(ordersMemory ? mask : MaskNone)
      .emit(Op::NativeBarrier);
}

template <u32 Memory> BuiltinResult namedBarrier(Call& call) {
  emitBarrier(call.context, Memory,
              call.rule.mode |
                  (Memory == MemoryType::GroupShared ? BarrierSemantic::GroupScope : BarrierSemantic::DeviceScope));
  return {};
}

BuiltinResult barrierByFlags(Call& call) {
  const std::optional<u64> memory = call.type(0)->isResource() ? MemoryType::Uav : call.context.bitsOf(call[0][0]);
  const std::optional<u64> semantics = call.context.bitsOf(call[1][0]);
  if (!memory || !semantics)
    call.context.fail("the flags of 'Barrier' must be constants");
  emitBarrier(call.context, static_cast<u32>(*memory), static_cast<u32>(*semantics));
  return {};
}

} // namespace

void synchronizeGroup(Context& context) {
  emitBarrier(context, MemoryType::GroupShared, BarrierSemantic::GroupSync | BarrierSemantic::GroupScope);
}

Rule barrierRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::AllMemoryBarrier: return {namedBarrier<MemoryType::All>};
  case Builtin::AllMemoryBarrierWithGroupSync:
    return {namedBarrier<MemoryType::All>, Op::Nop, BarrierSemantic::GroupSync};
  case Builtin::DeviceMemoryBarrier: return {namedBarrier<MemoryType::Uav>};
  case Builtin::DeviceMemoryBarrierWithGroupSync:
    return {namedBarrier<MemoryType::Uav>, Op::Nop, BarrierSemantic::GroupSync};
  case Builtin::GroupMemoryBarrier: return {namedBarrier<MemoryType::GroupShared>};
  case Builtin::GroupMemoryBarrierWithGroupSync:
    return {namedBarrier<MemoryType::GroupShared>, Op::Nop, BarrierSemantic::GroupSync};
  case Builtin::BarrierByType:
  case Builtin::BarrierByResource: return {barrierByFlags};
  case Builtin::BarrierByRecord: return {builtins::unsupported};
  default: return {};
  }
}

} // namespace dxilc::lower::vulkan
