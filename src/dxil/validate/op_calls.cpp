#include "dxil/validate/checks.h"
#include "dxil/validate/handles.h"

// The rules for every DXIL operation, and for arithmetic, barriers and thread IDs.

namespace dxilc::validate {
namespace {

using Op = ops::Opcode;

bool isAvailable(const OpCall& call) {
  const Stage stage = call.body.facts.stage;
  if (!call.context.atLeast(call.info.shaderModel.minor)) {
    call.fail(isExperimental(call.op) ? Rule::InstrExpDXILOpCodeRequiresExpSM : Rule::SmOpcode,
              "{} needs shader model 6.{}", call.info.name, call.info.shaderModel.minor);
    return false;
  }
  if (!call.info.allowedIn(stage)) {
    call.fail(Rule::SmOpcode, "{} is not allowed in a {} {}", call.info.name, stageName(stage),
              stage == Stage::Library ? "function" : "shader");
    return false;
  }
  return true;
}

void limitStages(const OpCall& call, ops::StageSet stages) {
  Demands& demands = call.body.facts.demands;
  if ((demands.stages & stages) == demands.stages)
    return;
  demands.stages &= stages;
  demands.stageLimits.emplace_back(stages, call.place());
}

void noteDerivative(const OpCall& call) {
  std::optional<Place>& first = call.body.facts.demands.derivatives;
  if (!first)
    first = call.place();
  if (hasThreadGroups(call.context.shader.stage) && !call.context.atLeast(6))
    call.fail(Rule::SmOpcodeInInvalidFunction, "{} takes derivatives, for which a {} shader needs shader model 6.6",
              call.info.name, stageName(call.context.shader.stage));
}

void checkFiniteArgument(const OpCall& call, Rule rule) {
  if (kindOf(call.argument(0)) != ValueKind::Constant)
    return;
  const dxil::Constant& constant = call.module.constant(call.argument(0));
  const bool infinite =
      constant.type == TypeId::Half ? (constant.bits & 0x7fff) == 0x7c00 : (constant.bits & 0x7fffffff) == 0x7f800000;
  if (constant.kind == dxil::ConstantKind::Float && infinite)
    call.fail(rule, "{} of infinity has no value", call.info.name);
}

void requireGroup(const OpCall& call) {
  const Stage stage = call.body.facts.stage;
  if (!hasThreadGroups(stage) && stage != Stage::Library)
    return call.fail(Rule::InstrBarrierModeForNonCS,
                     "a {} shader has no thread group, so its barriers can only order device memory", stageName(stage));
  std::optional<Place>& first = call.body.facts.demands.group;
  if (!first)
    first = call.place();
}

void checkBarrierMode(const OpCall& call) {
  using Mode = ops::BarrierMode;
  const std::optional<u64> mode = call.requireConstant(0);
  if (!mode)
    return;
  if ((*mode & Mode::UavFenceGlobal) && (*mode & Mode::UavFenceThreadGroup))
    call.fail(Rule::InstrBarrierModeUselessUGroup, "a barrier cannot fence UAVs both for the group and globally");
  if (!(*mode & (Mode::UavFenceGlobal | Mode::UavFenceThreadGroup | Mode::GroupSharedFence)))
    call.fail(Rule::InstrBarrierModeNoMemory, "a barrier must fence some memory");
  if (*mode != Mode::UavFenceGlobal)
    requireGroup(call);
}

u64 barrierFlags(const OpCall& call, size_t position, u32 known) {
  const std::optional<u64> flags = call.constant(position);
  if (!flags)
    call.fail(Rule::InstrBarrierNonConstantFlagArgument, "the flags of a barrier must be constants");
  else if (*flags & ~u64{known})
    call.fail(Rule::InstrBarrierFlagInvalid, "operand '{}' of {} has unknown flags: {:#x}",
              call.parameterName(position), call.info.name, *flags & ~u64{known});
  return flags.value_or(0);
}

void checkBarrierFlags(const OpCall& call) {
  using Memory = ops::MemoryType;
  using Semantic = ops::BarrierSemantic;
  const u64 semantics = barrierFlags(call, 1, Semantic::All & ~(call.context.atLeast(9) ? 0 : Semantic::ReorderScope));
  u64 memory = call.op == Op::BarrierByMemoryType ? barrierFlags(call, 0, Memory::All) : 0;
  // "All" means all that the stage has.
  if (memory == Memory::All)
    memory = Memory::Uav;
  if (memory & (Memory::NodeInput | Memory::NodeOutput)) {
    if (call.body.facts.stage == Stage::Library)
      limitStages(call, ops::stageBit(Stage::Node));
    else if (call.body.facts.stage != Stage::Node)
      call.fail(Rule::InstrBarrierRequiresNode, "only a node shader can have a barrier on node records");
  }
  if ((memory & Memory::GroupShared) || (semantics & (Semantic::GroupSync | Semantic::GroupScope)))
    requireGroup(call);
  if ((semantics & Semantic::ReorderScope) && call.op != Op::BarrierByNodeRecordHandle)
    limitStages(call, ops::stageBit(Stage::RayGeneration));
}

void checkThreadIdInNode(const OpCall& call) {
  if (call.body.facts.stage != Stage::Node || call.body.facts.entry == noIndex)
    return;
  const ops::NodeLaunch launch = call.context.entries[call.body.facts.entry].entry.node.launch;
  const bool withinGroup = call.op == Op::ThreadIdInGroup || call.op == Op::FlattenedThreadIdInGroup;
  if (launch != ops::NodeLaunch::Broadcasting && !(withinGroup && launch == ops::NodeLaunch::Coalescing))
    call.fail(Rule::InstrSVConflictingLaunchMode, "{} is not available in a node with this launch mode",
              call.info.name);
}

void checkByOperation(const OpCall& call) {
  switch (call.op) {
  case Op::Asin: return checkFiniteArgument(call, Rule::InstrNoIndefiniteAsin);
  case Op::Acos: return checkFiniteArgument(call, Rule::InstrNoIndefiniteAcos);
  case Op::Log: return checkFiniteArgument(call, Rule::InstrNoIndefiniteLog);
  case Op::DerivCoarseX:
  case Op::DerivCoarseY:
  case Op::DerivFineX:
  case Op::DerivFineY: return checkFiniteArgument(call, Rule::InstrNoIndefiniteDsxy);
  case Op::IsNaN:
  case Op::IsInf:
  case Op::IsFinite:
  case Op::IsNormal:
    if (call.overload().scalar == ops::Type::F16 && !call.context.atLeast(9))
      call.fail(Rule::SmIsSpecialFloat, "{} of a half needs shader model 6.9", call.info.name);
    return;
  case Op::Barrier: return checkBarrierMode(call);
  case Op::BarrierByMemoryType:
  case Op::BarrierByMemoryHandle:
  case Op::BarrierByNodeRecordHandle: return checkBarrierFlags(call);
  case Op::ThreadId:
  case Op::GroupId:
  case Op::ThreadIdInGroup:
  case Op::FlattenedThreadIdInGroup: return checkThreadIdInNode(call);
  case Op::GetGroupWaveIndex:
  case Op::GetGroupWaveCount: return requireGroup(call);
  case Op::SetMeshOutputCounts:
  case Op::EmitIndices:
  case Op::GetMeshPayload:
  case Op::DispatchMesh:
  case Op::OutputComplete: return call.body.orderedCalls.push_back(call.index);
  default:
    if (isLinearAlgebra(call.op))
      return checkMatrixOp(call);
    checkResourceOp(call);
    checkSignatureOp(call);
    checkRayOp(call);
  }
}

bool makesHandle(Op op) {
  return op == Op::CreateHandle || op == Op::CreateHandleFromBinding || op == Op::CreateHandleForLib ||
         op == Op::AnnotateHandle || op == Op::AnnotateNodeHandle || op == Op::AnnotateNodeRecordHandle;
}

} // namespace

void checkOpCall(const OpCall& call) {
  if (!isAvailable(call))
    return;
  limitStages(call, call.info.stages);
  if (call.info.hasAny(ops::Derivative) && call.op != Op::WriteSamplerFeedback &&
      call.op != Op::WriteSamplerFeedbackBias)
    noteDerivative(call);
  if (call.context.wantsHazards())
    warnOfOperandHazards(call);
  if (makesHandle(call.op))
    return checkHandleCreation(call);
  // A bad handle would only bring more findings of the same mistake.
  const u32 errorsBefore = call.context.reporter.errorCount();
  checkHandleArguments(call);
  if (call.context.reporter.errorCount() == errorsBefore)
    checkByOperation(call);
}

} // namespace dxilc::validate
