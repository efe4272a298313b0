// RUN: -T lib_6_9 -disable-payload-qualifiers
#include "values.hlsli"

RaytracingAccelerationStructure scene;
struct Payload { float shade; };
struct Attributes { float2 at; };

[shader("raygeneration")]
void generate() {
  const RayDesc ray = (RayDesc)0;
  Payload payload = {0};
  Attributes attributes = {0, 0};
  RayQuery<0> query;
  query.TraceRayInline(scene, 0, 1, ray);
  /*HitMakeNop*/ put(dx::HitObject::MakeNop().IsHit()); // CHECK: HitObject_MakeNop(
  /*HitMakeMiss*/ put(dx::HitObject::MakeMiss(1, 2, ray).IsHit()); // CHECK: hitObject_MakeMiss(i32 265, i32 1, i32 2,
  /*HitFromRayQuery*/ put(dx::HitObject::FromRayQuery(query).IsHit()); // CHECK: HitObject_FromRayQuery(
  /*HitFromRayQueryAs*/ put(dx::HitObject::FromRayQuery(query, 3, attributes).IsHit()); // CHECK: HitObject_FromRayQueryWithAttrs(
  /*HitTraceRay*/ dx::HitObject hit = dx::HitObject::TraceRay(scene, 1, 2, 3, 4, 5, ray, payload); // CHECK: HitObject_TraceRay(
  /*HitInvoke*/ dx::HitObject::Invoke(hit, payload); // CHECK: HitObject_Invoke(
  /*HitIsMiss*/ put(hit.IsMiss()); // CHECK: HitObject_IsMiss(
  /*HitIsHit*/ put(hit.IsHit()); // CHECK: HitObject_IsHit(
  /*HitIsNop*/ put(hit.IsNop()); // CHECK: HitObject_IsNop(
  /*HitRayFlags*/ put(hit.GetRayFlags()); // CHECK: HitObject_RayFlags(
  /*HitRayTMin*/ put(hit.GetRayTMin()); // CHECK: HitObject_RayTMin(
  /*HitRayTCurrent*/ put(hit.GetRayTCurrent()); // CHECK: HitObject_RayTCurrent(
  /*HitWorldRayOrigin*/ put(hit.GetWorldRayOrigin()); // CHECK: HitObject_WorldRayOrigin(
  /*HitWorldRayDirection*/ put(hit.GetWorldRayDirection()); // CHECK: HitObject_WorldRayDirection(
  /*HitObjectRayOrigin*/ put(hit.GetObjectRayOrigin()); // CHECK: HitObject_ObjectRayOrigin(
  /*HitObjectRayDirection*/ put(hit.GetObjectRayDirection()); // CHECK: HitObject_ObjectRayDirection(
  /*HitObjectToWorld3x4*/ put(hit.GetObjectToWorld3x4()[1][3]); // CHECK: i32 1, i32 3)  ; HitObject_ObjectToWorld3x4(
  /*HitObjectToWorld4x3*/ put(hit.GetObjectToWorld4x3()[3][2]); // CHECK: i32 2, i32 3)  ; HitObject_ObjectToWorld3x4(
  /*HitWorldToObject3x4*/ put(hit.GetWorldToObject3x4()[1][3]); // CHECK: i32 1, i32 3)  ; HitObject_WorldToObject3x4(
  /*HitWorldToObject4x3*/ put(hit.GetWorldToObject4x3()[3][2]); // CHECK: i32 2, i32 3)  ; HitObject_WorldToObject3x4(
  /*HitGeometryIndex*/ put(hit.GetGeometryIndex()); // CHECK: HitObject_GeometryIndex(
  /*HitInstanceIndex*/ put(hit.GetInstanceIndex()); // CHECK: HitObject_InstanceIndex(
  /*HitInstanceId*/ put(hit.GetInstanceID()); // CHECK: HitObject_InstanceID(
  /*HitPrimitiveIndex*/ put(hit.GetPrimitiveIndex()); // CHECK: HitObject_PrimitiveIndex(
  /*HitHitKind*/ put(hit.GetHitKind()); // CHECK: HitObject_HitKind(
  /*HitShaderTableIndex*/ put(hit.GetShaderTableIndex()); // CHECK: HitObject_ShaderTableIndex(
  /*HitAttributes*/ hit.GetAttributes(attributes); put(attributes.at); // CHECK: HitObject_Attributes(
  /*HitSetShaderTableIndex*/ hit.SetShaderTableIndex(6); // CHECK: i32 6)  ; HitObject_SetShaderTableIndex(
  /*HitLoadRootConstant*/ put(hit.LoadLocalRootTableConstant(8)); // CHECK: i32 8)  ; HitObject_LoadLocalRootTableConstant(
  /*MaybeReorderThread*/ dx::MaybeReorderThread(hit); // CHECK: i32 undef, i32 0)  ; MaybeReorderThread(
  /*MaybeReorderThread*/ dx::MaybeReorderThread(1, 2); // CHECK: i32 1, i32 2)  ; MaybeReorderThread(
  /*MaybeReorderThread*/ dx::MaybeReorderThread(hit, 3, 4); // CHECK: i32 3, i32 4)  ; MaybeReorderThread(
}
