// What ray-tracing shaders, ray queries and hit objects do without a payload.

#include "hlsl/lower/core/builtins/call.h"
#include "hlsl/lower/core/long_vectors.h"

namespace dxilc::lower::builtins {
namespace {

BuiltinResult traceInline(Call& call) {
  const std::optional<u64> flags = call.context.bitsOf(call[2][0]);
  if (flags && (*flags & ops::RayFlag::ForceOmm2State) &&
      !(call.type(0)->queryFlags & ops::RayQueryFlag::AllowOpacityMicromaps))
    call.context.fail("RAY_FLAG_FORCE_OMM_2_STATE needs a RayQuery with RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS");
  return direct(call);
}

BuiltinResult trianglePositions(Call& call) {
  if (call.count() != 0 && call.type(0)->is(sema::ObjectKind::HitObject))
    call.requireOperation();
  Operands operands;
  call.appendArguments(operands);
  return unpackLanes(call.context, call.builder.dxil(call.rule.op, ir::Scalar::F32, asSpan(operands)));
}

BuiltinResult setShaderTableIndex(Call& call) {
  call.requireOperation();
  const Place* hit = call.place(0);
  const Value record = call[1][0];
  const Value changed = call.builder.dxil(call.rule.op, {}, {hit->load(call.context)[0], record});
  store(call.context, hit, call.context.single(changed));
  return {};
}

BuiltinResult reorderThread(Call& call) {
  call.requireOperation();
  ir::Builder& builder = call.builder;
  Operands operands;
  call.appendArguments(operands);
  if (call.count() == 2)
    operands.insert(operands.begin(), builder.dxil(Op::HitObject_MakeNop, {}));
  if (call.count() == 1)
    operands.insert(operands.end(), {builder.undef(ir::Scalar::I32), builder.int32(0)});
  builder.dxil(call.rule.op, {}, asSpan(operands));
  return {};
}

} // namespace

Rule rayRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::DispatchRaysIndex: return {direct, Op::DispatchRaysIndex};
  case Builtin::DispatchRaysDimensions: return {direct, Op::DispatchRaysDimensions};
  case Builtin::WorldRayOrigin: return {direct, Op::WorldRayOrigin};
  case Builtin::WorldRayDirection: return {direct, Op::WorldRayDirection};
  case Builtin::ObjectRayOrigin: return {direct, Op::ObjectRayOrigin};
  case Builtin::ObjectRayDirection: return {direct, Op::ObjectRayDirection};
  case Builtin::RayTMin: return {direct, Op::RayTMin};
  case Builtin::RayTCurrent: return {direct, Op::RayTCurrent};
  case Builtin::RayFlags: return {direct, Op::RayFlags};
  case Builtin::PrimitiveIndex: return {direct, Op::PrimitiveIndex};
  case Builtin::InstanceId: return {direct, Op::InstanceID};
  case Builtin::InstanceIndex: return {direct, Op::InstanceIndex};
  case Builtin::GeometryIndex: return {direct, Op::GeometryIndex};
  case Builtin::HitKind: return {direct, Op::HitKind};
  case Builtin::ObjectToWorld:
  case Builtin::ObjectToWorld3x4:
  case Builtin::ObjectToWorld4x3: return {direct, Op::ObjectToWorld};
  case Builtin::WorldToObject:
  case Builtin::WorldToObject3x4:
  case Builtin::WorldToObject4x3: return {direct, Op::WorldToObject};

  case Builtin::QueryTrace: return {traceInline, Op::RayQuery_TraceRayInline};
  case Builtin::QueryProceed: return {direct, Op::RayQuery_Proceed};
  case Builtin::QueryAbort: return {direct, Op::RayQuery_Abort};
  case Builtin::QueryCommitTriangle: return {direct, Op::RayQuery_CommitNonOpaqueTriangleHit};
  case Builtin::QueryCommitProcedural: return {direct, Op::RayQuery_CommitProceduralPrimitiveHit};
  case Builtin::QueryRayFlags: return {direct, Op::RayQuery_RayFlags};
  case Builtin::QueryWorldRayOrigin: return {direct, Op::RayQuery_WorldRayOrigin};
  case Builtin::QueryWorldRayDirection: return {direct, Op::RayQuery_WorldRayDirection};
  case Builtin::QueryRayTMin: return {direct, Op::RayQuery_RayTMin};
  case Builtin::CandidateType: return {direct, Op::RayQuery_CandidateType};
  case Builtin::CandidateNonOpaque: return {direct, Op::RayQuery_CandidateProceduralPrimitiveNonOpaque};
  case Builtin::CandidateRayT: return {direct, Op::RayQuery_CandidateTriangleRayT};
  case Builtin::CommittedStatus: return {direct, Op::RayQuery_CommittedStatus};
  case Builtin::CommittedRayT: return {direct, Op::RayQuery_CommittedRayT};
  case Builtin::CandidateFrontFace: return {direct, Op::RayQuery_CandidateTriangleFrontFace};
  case Builtin::CandidateBarycentrics: return {direct, Op::RayQuery_CandidateTriangleBarycentrics};
  case Builtin::CandidateInstanceIndex: return {direct, Op::RayQuery_CandidateInstanceIndex};
  case Builtin::CandidateInstanceId: return {direct, Op::RayQuery_CandidateInstanceID};
  case Builtin::CandidateHitGroupOffset: return {direct, Op::RayQuery_CandidateInstanceContributionToHitGroupIndex};
  case Builtin::CandidateGeometryIndex: return {direct, Op::RayQuery_CandidateGeometryIndex};
  case Builtin::CandidatePrimitiveIndex: return {direct, Op::RayQuery_CandidatePrimitiveIndex};
  case Builtin::CandidateRayOrigin: return {direct, Op::RayQuery_CandidateObjectRayOrigin};
  case Builtin::CandidateRayDirection: return {direct, Op::RayQuery_CandidateObjectRayDirection};
  case Builtin::CandidateObjectToWorld3x4:
  case Builtin::CandidateObjectToWorld4x3: return {direct, Op::RayQuery_CandidateObjectToWorld3x4};
  case Builtin::CandidateWorldToObject3x4:
  case Builtin::CandidateWorldToObject4x3: return {direct, Op::RayQuery_CandidateWorldToObject3x4};
  case Builtin::CommittedFrontFace: return {direct, Op::RayQuery_CommittedTriangleFrontFace};
  case Builtin::CommittedBarycentrics: return {direct, Op::RayQuery_CommittedTriangleBarycentrics};
  case Builtin::CommittedInstanceIndex: return {direct, Op::RayQuery_CommittedInstanceIndex};
  case Builtin::CommittedInstanceId: return {direct, Op::RayQuery_CommittedInstanceID};
  case Builtin::CommittedHitGroupOffset: return {direct, Op::RayQuery_CommittedInstanceContributionToHitGroupIndex};
  case Builtin::CommittedGeometryIndex: return {direct, Op::RayQuery_CommittedGeometryIndex};
  case Builtin::CommittedPrimitiveIndex: return {direct, Op::RayQuery_CommittedPrimitiveIndex};
  case Builtin::CommittedRayOrigin: return {direct, Op::RayQuery_CommittedObjectRayOrigin};
  case Builtin::CommittedRayDirection: return {direct, Op::RayQuery_CommittedObjectRayDirection};
  case Builtin::CommittedObjectToWorld3x4:
  case Builtin::CommittedObjectToWorld4x3: return {direct, Op::RayQuery_CommittedObjectToWorld3x4};
  case Builtin::CommittedWorldToObject3x4:
  case Builtin::CommittedWorldToObject4x3: return {direct, Op::RayQuery_CommittedWorldToObject3x4};

  case Builtin::HitMakeNop: return {directIfAvailable, Op::HitObject_MakeNop};
  case Builtin::HitMakeMiss: return {directIfAvailable, Op::HitObject_MakeMiss};
  case Builtin::HitFromRayQuery: return {directIfAvailable, Op::HitObject_FromRayQuery};
  case Builtin::HitIsMiss: return {directIfAvailable, Op::HitObject_IsMiss};
  case Builtin::HitIsHit: return {directIfAvailable, Op::HitObject_IsHit};
  case Builtin::HitIsNop: return {directIfAvailable, Op::HitObject_IsNop};
  case Builtin::HitRayFlags: return {directIfAvailable, Op::HitObject_RayFlags};
  case Builtin::HitRayTMin: return {directIfAvailable, Op::HitObject_RayTMin};
  case Builtin::HitRayTCurrent: return {directIfAvailable, Op::HitObject_RayTCurrent};
  case Builtin::HitWorldRayOrigin: return {directIfAvailable, Op::HitObject_WorldRayOrigin};
  case Builtin::HitWorldRayDirection: return {directIfAvailable, Op::HitObject_WorldRayDirection};
  case Builtin::HitObjectRayOrigin: return {directIfAvailable, Op::HitObject_ObjectRayOrigin};
  case Builtin::HitObjectRayDirection: return {directIfAvailable, Op::HitObject_ObjectRayDirection};
  case Builtin::HitGeometryIndex: return {directIfAvailable, Op::HitObject_GeometryIndex};
  case Builtin::HitInstanceIndex: return {directIfAvailable, Op::HitObject_InstanceIndex};
  case Builtin::HitInstanceId: return {directIfAvailable, Op::HitObject_InstanceID};
  case Builtin::HitPrimitiveIndex: return {directIfAvailable, Op::HitObject_PrimitiveIndex};
  case Builtin::HitHitKind: return {directIfAvailable, Op::HitObject_HitKind};
  case Builtin::HitShaderTableIndex: return {directIfAvailable, Op::HitObject_ShaderTableIndex};
  case Builtin::HitObjectToWorld3x4:
  case Builtin::HitObjectToWorld4x3: return {directIfAvailable, Op::HitObject_ObjectToWorld3x4};
  case Builtin::HitWorldToObject3x4:
  case Builtin::HitWorldToObject4x3: return {directIfAvailable, Op::HitObject_WorldToObject3x4};
  case Builtin::HitLoadRootConstant: return {directIfAvailable, Op::HitObject_LoadLocalRootTableConstant};
  case Builtin::HitSetShaderTableIndex: return {setShaderTableIndex, Op::HitObject_SetShaderTableIndex};
  case Builtin::MaybeReorderThread: return {reorderThread, Op::MaybeReorderThread};

  case Builtin::ClusterId: return {direct, Op::ClusterID};
  case Builtin::CandidateClusterId: return {direct, Op::RayQuery_CandidateClusterID};
  case Builtin::CommittedClusterId: return {direct, Op::RayQuery_CommittedClusterID};
  case Builtin::HitClusterId: return {directIfAvailable, Op::HitObject_ClusterID};
  case Builtin::TrianglePositions: return {trianglePositions, Op::TriangleObjectPosition};
  case Builtin::CandidateTrianglePositions: return {trianglePositions, Op::RayQuery_CandidateTriangleObjectPosition};
  case Builtin::CommittedTrianglePositions: return {trianglePositions, Op::RayQuery_CommittedTriangleObjectPosition};
  case Builtin::HitTrianglePositions: return {trianglePositions, Op::HitObject_TriangleObjectPosition};
  default: return {};
  }
}

} // namespace dxilc::lower::builtins

namespace dxilc::lower {

Value constructInDxil(Context& context, const Type* type) {
  ir::Builder& builder = context.builder;
  if (type->is(sema::ObjectKind::HitObject))
    return builder.dxil(Op::HitObject_MakeNop, {});
  if (type->queryFlags == 0)
    return builder.dxil(Op::AllocateRayQuery, {}, {builder.int32(type->count)});
  if (!context.target().shaderModel.atLeast(6, 9))
    context.fail("a RayQuery with query flags needs shader model 6.9 or later");
  return builder.dxil(Op::AllocateRayQuery2, {}, {builder.int32(type->count), builder.int32(type->queryFlags)});
}

} // namespace dxilc::lower
