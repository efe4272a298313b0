#include "dxil/validate/checks.h"
#include "dxil/validate/handles.h"

namespace dxilc::validate {
namespace {

using Op = ops::Opcode;

void requireConstantBelow(const OpCall& call, size_t position, u64 limit) {
  if (call.requireConstant(position))
    call.requireBelow(position, limit);
}

void checkRayQueryFlags(const OpCall& call) {
  const std::optional<u64> rayFlags = call.constant(0);
  const std::optional<u64> queryFlags = call.constant(1);
  if (!rayFlags || !queryFlags)
    call.fail(Rule::DeclAllocateRayQuery2FlagsAreConst, "the flags of a RayQuery must be constants");
  else if ((*rayFlags & ops::RayFlag::ForceOmm2State) && !(*queryFlags & ops::RayQueryFlag::AllowOpacityMicromaps))
    call.fail(Rule::DeclAllowOpacityMicromapsExpectedGivenForceOMM2State,
              "RAY_FLAG_FORCE_OMM_2_STATE needs RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS");
}

void checkReorderHint(const OpCall& call) {
  if (call.isUndef(2) || (call.isUndef(1) && call.constant(2).value_or(0) != 0))
    call.fail(Rule::InstrMayReorderThreadUndefCoherenceHintParam, "the coherence hint is uninitialized");
}

void checkHitObjectOp(const OpCall& call) {
  using ops::Family;
  const size_t count = call.info.parameters.size();
  if (count != 0 && call.info.parameters[0].type == ops::Type::HitObject && call.isUndef(0))
    call.fail(Rule::InstrUndefHitObject, "{} uses an uninitialized HitObject", call.info.name);
  switch (call.info.family) {
  case Family::MaybeReorderThread: return checkReorderHint(call);
  case Family::HitObject_MakeMiss: return call.requireDefined(0, 2);
  case Family::HitObject_FromRayQuery:
  case Family::HitObject_FromRayQueryWithAttrs: return call.requireDefined(0, count);
  case Family::HitObject_StateVector: return requireConstantBelow(call, 1, 3);
  case Family::HitObject_StateMatrix: requireConstantBelow(call, 1, 3); return requireConstantBelow(call, 2, 4);
  case Family::HitObject_LoadLocalRootTableConstant:
    if (const u64 offset = call.constant(1).value_or(0); offset % 4 != 0)
      call.fail(Rule::InstrParamMultiple, "the offset is {}, but must be a multiple of 4", offset);
    return call.requireDefined(1, count);
  case Family::HitObject_TraceRay:
    if (propertiesOfHandle(call.body, call.argument(0)).kind != ops::ResourceKind::AccelerationStructure)
      call.fail(Rule::InstrResourceKindForTraceRay, "{} needs an acceleration structure", call.info.name);
    return call.requireDefined(1, count);
  default: return call.requireDefined(1, count);
  }
}

} // namespace

void checkRayOp(const OpCall& call) {
  if (call.op == Op::AllocateRayQuery && kindOf(call.argument(0)) != ValueKind::Constant)
    call.fail(Rule::DeclAllocateRayQueryFlagsAreConst, "the flags of a RayQuery must be a constant");
  else if (call.op == Op::AllocateRayQuery2)
    checkRayQueryFlags(call);
  else if ((call.op >= Op::HitObject_TraceRay && call.op <= Op::HitObject_Attributes) ||
           call.op == Op::HitObject_ClusterID || call.op == Op::HitObject_TriangleObjectPosition)
    checkHitObjectOp(call);
  else if (call.op >= Op::RayQuery_CandidateClusterID && call.op <= Op::RayQuery_CommittedTriangleObjectPosition)
    call.requireDefined(0, call.info.parameters.size());
}

} // namespace dxilc::validate
