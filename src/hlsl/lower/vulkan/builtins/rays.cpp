// Ray-tracing shaders and ray queries.

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/vulkan/builtins/rules.h"
#include "hlsl/lower/vulkan/typed_memory.h"
#include "hlsl/lower/vulkan/variables.h"

namespace dxilc::lower::vulkan {

namespace {

/// Those of the rule's DXIL operation.
ops::StageSet stagesOf(const Call& call) {
  const Op op = ir::isDxil(call.rule.op) ? call.rule.op : builtins::sharedRuleFor(call.builtin()).op;
  return ops::info(ir::opcodeOf(op)).stages;
}

bool usesOlderRays(const Call& call) { return abiOf(call.context).options.allows("SPV_NV_ray_tracing"); }

/// SPIR-V gives each transform as a float4x3.
const Type* storedTypeOf(const Call& call) {
  return call.resultType()->is(TypeKind::Matrix) ? call.context.types.matrix(Scalar::Float, 4, 3) : call.resultType();
}

Values asResult(const Call& call, Values stored) {
  return call.resultType()->rows == 3 ? call.context.generate(12, [&](u32 i) { return stored[i % 4 * 3 + i / 4]; })
                                      : stored;
}

BuiltinResult rayProperty(Call& call) {
  Context& context = call.context;
  auto builtin = static_cast<spv::BuiltIn>(call.rule.mode);
  if (builtin == spv::BuiltIn::RayTmaxKHR && usesOlderRays(call))
    builtin = spv::BuiltIn::HitTNV;
  const Entry::Variable variable =
      abiOf(context).entry->builtin(context, builtin, spv::StorageClass::Input, storedTypeOf(call));
  Declaration& declaration = declarationOf(context.module, variable.resource);
  declaration.stages = stagesOf(call);
  declaration.feature = call.name();
  if (builtin == spv::BuiltIn::RayGeometryIndexKHR)
    declaration.require(spv::Capability::RayTracingKHR).require("SPV_KHR_ray_tracing");
  return asResult(call, placeOfVariable(context, variable.type, variable.resource)->load(context));
}

void appendRay(Native& instruction, Values ray) {
  instruction.value(ray.first(3)).value(ray[3]).value(ray.subspan(4, 3)).value(ray[7]);
}

/// The payload passes through a variable that all calls with its type share.
BuiltinResult callWithPayload(Call& call) {
  using enum spv::Op;
  Context& context = call.context;
  const bool traces = call.builtin() == Builtin::TraceRay, isOlder = usesOlderRays(call);
  const u32 last = call.count() - 1;
  const Place* argument = call.place(last);
  const Entry::Outgoing outgoing = abiOf(context).entry->outgoing(
      context, traces ? spv::StorageClass::RayPayloadKHR : spv::StorageClass::CallableDataKHR, argument->type);
  const Place* payload = placeOfVariable(context, argument->type, outgoing.resource);
  copy(context, payload, argument);

  Native instruction(context, traces ? (isOlder ? OpTraceNV : OpTraceRayKHR)
                                     : (isOlder ? OpExecuteCallableNV : OpExecuteCallableKHR));
  for (u32 i = 0; i < last; ++i) {
    if (call.type(i)->isResource())
      instruction.descriptor(call.handle(i));
    else
      call.type(i)->isNumeric() ? static_cast<void>(instruction.value(call[i])) : appendRay(instruction, call[i]);
  }

  if (isOlder)
    abiOf(context).entry->keep(outgoing.resource);
  isOlder ? instruction.constant(outgoing.number) : instruction.pointer(*pointerTo(context, payload));
  instruction.onlyIn(stagesOf(call), call.name()).emit(Op::NativeBarrier);
  copy(context, argument, payload);
  return {};
}

BuiltinResult reportHit(Call& call) {
  Context& context = call.context;
  const Place* attributes = call.place(2);
  const u32 resource =
      abiOf(context).entry->outgoing(context, spv::StorageClass::HitAttributeKHR, attributes->type).resource;
  copy(context, placeOfVariable(context, attributes->type, resource), attributes);
  Native report(context, spv::Op::OpReportIntersectionKHR, vectorOf(context, ir::Scalar::Bool));
  return report.value(call[0]).value(call[1]).onlyIn(stagesOf(call), call.name()).emit(Op::NativeBarrier);
}

BuiltinResult leaveAnyHit(Call& call) {
  using enum spv::Op;
  const bool ignores = call.builtin() == Builtin::IgnoreHit;
  const spv::Op op = usesOlderRays(call) ? (ignores ? OpIgnoreIntersectionNV : OpTerminateRayNV)
                                         : (ignores ? OpIgnoreIntersectionKHR : OpTerminateRayKHR);
  Native(call.context, op).onlyIn(stagesOf(call), call.name()).emit(Op::NativeBarrier);
  ops::endsBlock(op) ? call.builder.unreachable() : call.builder.ret();
  return {};
}

/// The slot of a query is the range of its variable.
Native onQuery(Call& call, const Type* result) {
  call.evaluateUpTo(call.count());
  Native instruction(call.context, static_cast<spv::Op>(call.rule.mode),
                     result->is(TypeKind::Void) ? Declared::None : spirvTypeOf(call, result));
  instruction.pointer({call.builder.handle(call[0][0], call.builder.int32(0))});
  return instruction;
}

BuiltinResult startQuery(Call& call) {
  Native start = onQuery(call, call.resultType());
  const Value flags = call.builder.binary(Op::Or, call[2][0], call.builder.int32(call.type(0)->count));
  if (call.type(0)->queryFlags != 0)
    call.context.fail("a RayQuery with query flags is not supported in SPIR-V");
  start.descriptor(call.handle(1)).value(flags).value(call[3]);
  appendRay(start, call[4]);
  return start.emit(Op::NativeWrite);
}

BuiltinResult changeQuery(Call& call) {
  Native change = onQuery(call, call.resultType());
  return (call.count() > 1 ? change.value(call[1]) : change).emit(Op::NativeWrite);
}

BuiltinResult askQuery(Call& call) { return onQuery(call, call.resultType()).emit(Op::NativeRead); }

BuiltinResult askIfNonOpaque(Call& call) {
  return call.context.single(complement(call.context, askQuery(call).values[0]));
}

BuiltinResult askOfHit(Call& call) {
  using enum spv::RayQueryIntersection;
  const spv::RayQueryIntersection which =
      call.name().starts_with("Committed") ? RayQueryCommittedIntersectionKHR : RayQueryCandidateIntersectionKHR;
  return asResult(call, onQuery(call, storedTypeOf(call)).constant(which).emit(Op::NativeRead));
}

Rule queryRule(Builtin builtin) {
  using enum spv::Op;
  const auto by = [](Rule::Handler* handler, spv::Op op) { return Rule(handler, Op::Nop, op); };
  switch (builtin) {
  case Builtin::QueryTrace: return by(startQuery, OpRayQueryInitializeKHR);
  case Builtin::QueryProceed: return by(changeQuery, OpRayQueryProceedKHR);
  case Builtin::QueryAbort: return by(changeQuery, OpRayQueryTerminateKHR);
  case Builtin::QueryCommitTriangle: return by(changeQuery, OpRayQueryConfirmIntersectionKHR);
  case Builtin::QueryCommitProcedural: return by(changeQuery, OpRayQueryGenerateIntersectionKHR);
  case Builtin::QueryRayFlags: return by(askQuery, OpRayQueryGetRayFlagsKHR);
  case Builtin::QueryWorldRayOrigin: return by(askQuery, OpRayQueryGetWorldRayOriginKHR);
  case Builtin::QueryWorldRayDirection: return by(askQuery, OpRayQueryGetWorldRayDirectionKHR);
  case Builtin::QueryRayTMin: return by(askQuery, OpRayQueryGetRayTMinKHR);
  case Builtin::CandidateNonOpaque: return by(askIfNonOpaque, OpRayQueryGetIntersectionCandidateAABBOpaqueKHR);
  case Builtin::CandidateType:
  case Builtin::CommittedStatus: return by(askOfHit, OpRayQueryGetIntersectionTypeKHR);
  case Builtin::CandidateRayT:
  case Builtin::CommittedRayT: return by(askOfHit, OpRayQueryGetIntersectionTKHR);
  case Builtin::CandidateFrontFace:
  case Builtin::CommittedFrontFace: return by(askOfHit, OpRayQueryGetIntersectionFrontFaceKHR);
  case Builtin::CandidateBarycentrics:
  case Builtin::CommittedBarycentrics: return by(askOfHit, OpRayQueryGetIntersectionBarycentricsKHR);
  case Builtin::CandidateInstanceIndex:
  case Builtin::CommittedInstanceIndex: return by(askOfHit, OpRayQueryGetIntersectionInstanceIdKHR);
  case Builtin::CandidateInstanceId:
  case Builtin::CommittedInstanceId: return by(askOfHit, OpRayQueryGetIntersectionInstanceCustomIndexKHR);
  case Builtin::CandidateHitGroupOffset:
  case Builtin::CommittedHitGroupOffset:
    return by(askOfHit, OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR);
  case Builtin::CandidateGeometryIndex:
  case Builtin::CommittedGeometryIndex: return by(askOfHit, OpRayQueryGetIntersectionGeometryIndexKHR);
  case Builtin::CandidatePrimitiveIndex:
  case Builtin::CommittedPrimitiveIndex: return by(askOfHit, OpRayQueryGetIntersectionPrimitiveIndexKHR);
  case Builtin::CandidateRayOrigin:
  case Builtin::CommittedRayOrigin: return by(askOfHit, OpRayQueryGetIntersectionObjectRayOriginKHR);
  case Builtin::CandidateRayDirection:
  case Builtin::CommittedRayDirection: return by(askOfHit, OpRayQueryGetIntersectionObjectRayDirectionKHR);
  case Builtin::CandidateObjectToWorld3x4:
  case Builtin::CommittedObjectToWorld3x4:
  case Builtin::CandidateObjectToWorld4x3:
  case Builtin::CommittedObjectToWorld4x3: return by(askOfHit, OpRayQueryGetIntersectionObjectToWorldKHR);
  case Builtin::CandidateWorldToObject3x4:
  case Builtin::CommittedWorldToObject3x4:
  case Builtin::CandidateWorldToObject4x3:
  case Builtin::CommittedWorldToObject4x3: return by(askOfHit, OpRayQueryGetIntersectionWorldToObjectKHR);
  default: return {};
  }
}

} // namespace

Rule rayRule(Builtin builtin) {
  using spv::BuiltIn;
  const auto property = [](BuiltIn variable) { return Rule(rayProperty, Op::Nop, variable); };
  if (builtin >= Builtin::HitMakeNop && builtin <= Builtin::OutputComplete)
    return {builtins::unsupported};
  switch (builtin) {
  case Builtin::TraceRay: return {callWithPayload, Op::TraceRay};
  case Builtin::CallShader: return {callWithPayload, Op::CallShader};
  case Builtin::ReportHit: return {reportHit, Op::ReportHit};
  case Builtin::IgnoreHit: return {leaveAnyHit, Op::IgnoreHit};
  case Builtin::AcceptHitAndEndSearch: return {leaveAnyHit, Op::AcceptHitAndEndSearch};
  case Builtin::DispatchRaysIndex: return property(BuiltIn::LaunchIdKHR);
  case Builtin::DispatchRaysDimensions: return property(BuiltIn::LaunchSizeKHR);
  case Builtin::WorldRayOrigin: return property(BuiltIn::WorldRayOriginKHR);
  case Builtin::WorldRayDirection: return property(BuiltIn::WorldRayDirectionKHR);
  case Builtin::ObjectRayOrigin: return property(BuiltIn::ObjectRayOriginKHR);
  case Builtin::ObjectRayDirection: return property(BuiltIn::ObjectRayDirectionKHR);
  case Builtin::RayTMin: return property(BuiltIn::RayTminKHR);
  case Builtin::RayTCurrent: return property(BuiltIn::RayTmaxKHR);
  case Builtin::RayFlags: return property(BuiltIn::IncomingRayFlagsKHR);
  case Builtin::PrimitiveIndex: return property(BuiltIn::PrimitiveId);
  case Builtin::InstanceId: return property(BuiltIn::InstanceCustomIndexKHR);
  case Builtin::InstanceIndex: return property(BuiltIn::InstanceId);
  case Builtin::GeometryIndex: return property(BuiltIn::RayGeometryIndexKHR);
  case Builtin::HitKind: return property(BuiltIn::HitKindKHR);
  case Builtin::ObjectToWorld:
  case Builtin::ObjectToWorld3x4:
  case Builtin::ObjectToWorld4x3: return property(BuiltIn::ObjectToWorldKHR);
  case Builtin::WorldToObject:
  case Builtin::WorldToObject3x4:
  case Builtin::WorldToObject4x3: return property(BuiltIn::WorldToObjectKHR);
  default: return queryRule(builtin);
  }
}

} // namespace dxilc::lower::vulkan
