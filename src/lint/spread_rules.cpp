// Which operations make values differ between threads, and which make them agree.

#include "ir/spirv.h"
#include "lint/spread.h"

#include <algorithm>

namespace dxilc::lint {
namespace {

constexpr SpreadRule followsOperands;
constexpr SpreadRule exactly(Spread spread) { return {spread, spread}; }
constexpr SpreadRule atMost(Spread spread) { return {Spread::Group, spread}; }
constexpr SpreadRule perThread = exactly(Spread::Thread), uniform = exactly(Spread::Group);

const Declaration* vulkanInputOf(const Code& code, const Inst& read) {
  const Resource* resource =
      read.op == Op::Read ? opt::resourceBehind(code.module, code.body, code.body.operand(read, 0)) : nullptr;
  const Declaration* variable =
      resource && resource->variable != Declared::None ? &(*code.module.declarations)[resource->variable] : nullptr;
  return variable && variable->storage() == spv::StorageClass::Input ? variable : nullptr;
}

std::optional<spv::BuiltIn> builtInOf(const Declaration& variable) {
  const std::optional<size_t> note = variable.findNote(spv::Op::OpDecorate, spv::Decoration::BuiltIn);
  return note ? std::optional(static_cast<spv::BuiltIn>(variable.notes[*note + 2].value)) : std::nullopt;
}

/// For a component of a thread's position in the dispatch or in its group, the group's size in that direction. Else 0.
u32 groupSizeAlong(const Code& code, const Inst& inst) {
  std::optional<u64> axis;
  if (inst.op == Op::ThreadId || inst.op == Op::ThreadIdInGroup) {
    axis = code.module.constants.bitsOf(code.body.operand(inst, 0));
  } else if (inst.op == Op::Extract && code.body.operand(inst, 0).isInst()) {
    const Declaration* input = vulkanInputOf(code, code.body[code.body.operand(inst, 0)]);
    const std::optional<spv::BuiltIn> builtIn = input ? builtInOf(*input) : std::nullopt;
    if (builtIn == spv::BuiltIn::GlobalInvocationId || builtIn == spv::BuiltIn::LocalInvocationId)
      axis = inst.immediate;
  }
  const EntryPoint* entry = axis && *axis < 3 ? code.entryPoint : nullptr;
  return entry ? entry->properties.threads[*axis] : 0;
}

/// A thread's position divided by a multiple of the group's size, or compared with one, is the same in all of a group.
bool dropsPositionInGroup(const Code& code, const Inst& inst) {
  if (inst.op != Op::DivU && inst.op != Op::ShrU && inst.op != Op::Compare)
    return false;
  const Value position = code.body.operand(inst, 0);
  std::optional<u64> step = code.module.constants.bitsOf(code.body.operand(inst, 1));
  const u32 size = position.isInst() && step ? groupSizeAlong(code, code.body[position]) : 0;
  if (size == 0)
    return false;
  if (inst.op == Op::ShrU)
    step = u64{1} << (*step & 63);
  if (inst.op == Op::Compare) {
    using enum Predicate;
    const Predicate predicate = inst.predicate();
    if (predicate == Eq || predicate == Ne)
      return false;
    *step += predicate == UGt || predicate == ULe || predicate == SGt || predicate == SLe;
  }
  return *step % size == 0;
}

SpreadRule ruleOfInput(const Code& code, const Inst& load) {
  const EntryPoint* entry = code.entryPoint;
  const std::optional<u64> id = code.module.constants.bitsOf(code.body.operand(load, 0));
  const bool isFlat = entry && id && code.module.target.stage == Stage::Pixel &&
                      entry->signatures.input[*id].interpolation == ops::Interpolation::Constant;
  return isFlat ? SpreadRule{Spread::Quad} : perThread;
}

SpreadRule ruleOfVulkanInput(const Declaration& variable) {
  using enum spv::BuiltIn;
  const std::optional<spv::BuiltIn> builtIn = builtInOf(variable);
  if (builtIn == WorkgroupId || builtIn == NumWorkgroups || builtIn == SubgroupSize || builtIn == ViewIndex ||
      builtIn == BaseVertex || builtIn == BaseInstance || builtIn == DrawIndex || builtIn == LaunchSizeKHR)
    return uniform;
  const bool isFlat = builtIn == FrontFacing || variable.findNote(spv::Op::OpDecorate, spv::Decoration::Flat);
  return isFlat ? SpreadRule{Spread::Quad} : perThread;
}

SpreadRule ruleOfVulkanWave(const Declaration& form) {
  using enum spv::Op;
  if (form.op == OpGroupNonUniformElect || form.op == OpGroupNonUniformShuffle ||
      form.op == OpGroupNonUniformQuadSwap || form.op == OpGroupNonUniformQuadBroadcast)
    return form.op == OpGroupNonUniformElect ? perThread : followsOperands;
  const bool isScan = form.words.size() > 1 && form.words[1].kind == Word::Literal && form.words[1].value != 0;
  return isScan ? perThread : atMost(Spread::Wave);
}

SpreadRule ruleOfDxil(const Code& code, const Inst& inst) {
  switch (inst.op) {
  case Op::GroupId:
  case Op::ViewID:
  case Op::WaveGetLaneCount:
  case Op::GetGroupWaveCount:
  case Op::DispatchRaysDimensions:
  case Op::StartVertexLocation:
  case Op::StartInstanceLocation:
  case Op::RenderTargetGetSampleCount:
  case Op::GetRemainingRecursionLevels:
  case Op::CreateNodeInputRecordHandle: return uniform;
  case Op::GetGroupWaveIndex: return exactly(Spread::Wave);
  case Op::WaveAnyTrue:
  case Op::WaveAllTrue:
  case Op::WaveActiveAllEqual:
  case Op::WaveActiveBallot:
  case Op::WaveReadLaneFirst:
  case Op::WaveActiveOp:
  case Op::WaveActiveBit:
  case Op::WaveAllBitCount:
  case Op::WaveReadLaneAt: return atMost(Spread::Wave);
  case Op::QuadVote:
  case Op::QuadReadLaneAt:
  case Op::DerivCoarseX:
  case Op::DerivCoarseY: return atMost(Spread::Quad);
  case Op::WavePrefixOp:
  case Op::WavePrefixBitCount:
  case Op::WaveMultiPrefixOp:
  case Op::WaveMultiPrefixBitCount: return perThread;
  case Op::LoadInput: return ruleOfInput(code, inst);
  default: break;
  }
  // An operation with only constants for operands that is still there asks something about the thread.
  const bool asksOfThread = std::ranges::none_of(code.body.operandsOf(inst), &Value::isInst);
  return asksOfThread || effectsOf(inst.op) & (ops::Writes | ops::ReadsState) ? perThread : followsOperands;
}

} // namespace

SpreadRule spreadRuleOf(const Code& code, const Inst& inst) {
  if (groupSizeAlong(code, inst) == 1 || dropsPositionInGroup(code, inst))
    return uniform;
  if (isDxil(inst.op))
    return ruleOfDxil(code, inst);
  if (const Declaration* input = vulkanInputOf(code, inst))
    return ruleOfVulkanInput(*input);
  switch (inst.op) {
  case Op::Atomic:
  case Op::CompareExchange:
  case Op::NativeWrite: return perThread;
  case Op::NativeWave: return ruleOfVulkanWave((*code.module.declarations)[Declared{inst.immediate}]);
  case Op::Load:
    // The payload or the attributes of a ray.
    return code.module[inst.object()].storage == Storage::Parameter && code.entryPoint ? perThread : followsOperands;
  default: return followsOperands;
  }
}

} // namespace dxilc::lint
