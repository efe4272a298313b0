// RUN: -T cs_6_5
#include "values.hlsli"

RaytracingAccelerationStructure scene;

[numthreads(1, 1, 1)]
void main() {
  RayQuery<RAY_FLAG_FORCE_OPAQUE> query; // CHECK: allocateRayQuery(i32 178, i32 1)
  /*QueryTrace*/ query.TraceRayInline(scene, 2, 3, (RayDesc)0); // CHECK: i32 2, i32 3, float
  /*QueryProceed*/ put(query.Proceed()); // CHECK: RayQuery_Proceed(
  /*QueryAbort*/ query.Abort(); // CHECK: RayQuery_Abort(
  /*QueryCommitTriangle*/ query.CommitNonOpaqueTriangleHit(); // CHECK: RayQuery_CommitNonOpaqueTriangleHit(
  /*QueryCommitProcedural*/ query.CommitProceduralPrimitiveHit(F); // CHECK: RayQuery_CommitProceduralPrimitiveHit(
  /*QueryRayFlags*/ put(query.RayFlags()); // CHECK: RayQuery_RayFlags(
  /*QueryWorldRayOrigin*/ put(query.WorldRayOrigin()); // CHECK: RayQuery_WorldRayOrigin(
  /*QueryWorldRayDirection*/ put(query.WorldRayDirection()); // CHECK: RayQuery_WorldRayDirection(
  /*QueryRayTMin*/ put(query.RayTMin()); // CHECK: RayQuery_RayTMin(

  /*CandidateType*/ put(query.CandidateType()); // CHECK: RayQuery_CandidateType(
  /*CandidateNonOpaque*/ put(query.CandidateProceduralPrimitiveNonOpaque()); // CHECK: RayQuery_CandidateProceduralPrimitiveNonOpaque(
  /*CandidateRayT*/ put(query.CandidateTriangleRayT()); // CHECK: RayQuery_CandidateTriangleRayT(
  /*CandidateFrontFace*/ put(query.CandidateTriangleFrontFace()); // CHECK: RayQuery_CandidateTriangleFrontFace(
  /*CandidateBarycentrics*/ put(query.CandidateTriangleBarycentrics()); // CHECK: RayQuery_CandidateTriangleBarycentrics(
  /*CandidateInstanceIndex*/ put(query.CandidateInstanceIndex()); // CHECK: RayQuery_CandidateInstanceIndex(
  /*CandidateInstanceId*/ put(query.CandidateInstanceID()); // CHECK: RayQuery_CandidateInstanceID(
  /*CandidateHitGroupOffset*/ put(query.CandidateInstanceContributionToHitGroupIndex()); // CHECK: RayQuery_CandidateInstanceContributionToHitGroupIndex(
  /*CandidateGeometryIndex*/ put(query.CandidateGeometryIndex()); // CHECK: RayQuery_CandidateGeometryIndex(
  /*CandidatePrimitiveIndex*/ put(query.CandidatePrimitiveIndex()); // CHECK: RayQuery_CandidatePrimitiveIndex(
  /*CandidateRayOrigin*/ put(query.CandidateObjectRayOrigin()); // CHECK: RayQuery_CandidateObjectRayOrigin(
  /*CandidateRayDirection*/ put(query.CandidateObjectRayDirection()); // CHECK: RayQuery_CandidateObjectRayDirection(
  /*CandidateObjectToWorld3x4*/ put(query.CandidateObjectToWorld3x4()[1][3]); // CHECK: i32 1, i8 3)  ; RayQuery_CandidateObjectToWorld3x4(
  /*CandidateObjectToWorld4x3*/ put(query.CandidateObjectToWorld4x3()[3][2]); // CHECK: i32 2, i8 3)  ; RayQuery_CandidateObjectToWorld3x4(
  /*CandidateWorldToObject3x4*/ put(query.CandidateWorldToObject3x4()[1][3]); // CHECK: i32 1, i8 3)  ; RayQuery_CandidateWorldToObject3x4(
  /*CandidateWorldToObject4x3*/ put(query.CandidateWorldToObject4x3()[3][2]); // CHECK: i32 2, i8 3)  ; RayQuery_CandidateWorldToObject3x4(

  /*CommittedStatus*/ put(query.CommittedStatus()); // CHECK: RayQuery_CommittedStatus(
  /*CommittedRayT*/ put(query.CommittedRayT()); // CHECK: RayQuery_CommittedRayT(
  /*CommittedFrontFace*/ put(query.CommittedTriangleFrontFace()); // CHECK: RayQuery_CommittedTriangleFrontFace(
  /*CommittedBarycentrics*/ put(query.CommittedTriangleBarycentrics()); // CHECK: RayQuery_CommittedTriangleBarycentrics(
  /*CommittedInstanceIndex*/ put(query.CommittedInstanceIndex()); // CHECK: RayQuery_CommittedInstanceIndex(
  /*CommittedInstanceId*/ put(query.CommittedInstanceID()); // CHECK: RayQuery_CommittedInstanceID(
  /*CommittedHitGroupOffset*/ put(query.CommittedInstanceContributionToHitGroupIndex()); // CHECK: RayQuery_CommittedInstanceContributionToHitGroupIndex(
  /*CommittedGeometryIndex*/ put(query.CommittedGeometryIndex()); // CHECK: RayQuery_CommittedGeometryIndex(
  /*CommittedPrimitiveIndex*/ put(query.CommittedPrimitiveIndex()); // CHECK: RayQuery_CommittedPrimitiveIndex(
  /*CommittedRayOrigin*/ put(query.CommittedObjectRayOrigin()); // CHECK: RayQuery_CommittedObjectRayOrigin(
  /*CommittedRayDirection*/ put(query.CommittedObjectRayDirection()); // CHECK: RayQuery_CommittedObjectRayDirection(
  /*CommittedObjectToWorld3x4*/ put(query.CommittedObjectToWorld3x4()[1][3]); // CHECK: i32 1, i8 3)  ; RayQuery_CommittedObjectToWorld3x4(
  /*CommittedObjectToWorld4x3*/ put(query.CommittedObjectToWorld4x3()[3][2]); // CHECK: i32 2, i8 3)  ; RayQuery_CommittedObjectToWorld3x4(
  /*CommittedWorldToObject3x4*/ put(query.CommittedWorldToObject3x4()[1][3]); // CHECK: i32 1, i8 3)  ; RayQuery_CommittedWorldToObject3x4(
  /*CommittedWorldToObject4x3*/ put(query.CommittedWorldToObject4x3()[3][2]); // CHECK: i32 2, i8 3)  ; RayQuery_CommittedWorldToObject3x4(
}
