// RUN: -T lib_6_6
#include "values.hlsli"

RaytracingAccelerationStructure scene;
struct Payload { float shade; };
struct Attributes { float2 at; };

[shader("closesthit")]
void closest(inout Payload payload, Attributes attributes) {
  /*TraceRay*/ TraceRay(scene, 1, 2, 3, 4, 5, (RayDesc)0, payload); // CHECK: i32 1, i32 2, i32 3, i32 4, i32 5, float
  /*CallShader*/ CallShader(6, payload); // CHECK: callShader.struct.Payload(i32 159, i32 6,
  /*DispatchRaysIndex*/ put(DispatchRaysIndex().y); // CHECK: dispatchRaysIndex.i32(i32 145, i8 1)
  /*DispatchRaysDimensions*/ put(DispatchRaysDimensions().z); // CHECK: dispatchRaysDimensions.i32(i32 146, i8 2)
  /*WorldRayOrigin*/ put(WorldRayOrigin()); // CHECK: WorldRayOrigin(
  /*WorldRayDirection*/ put(WorldRayDirection()); // CHECK: WorldRayDirection(
  /*ObjectRayOrigin*/ put(ObjectRayOrigin()); // CHECK: ObjectRayOrigin(
  /*ObjectRayDirection*/ put(ObjectRayDirection()); // CHECK: ObjectRayDirection(
  /*RayTMin*/ put(RayTMin()); // CHECK: RayTMin(
  /*RayTCurrent*/ put(RayTCurrent()); // CHECK: RayTCurrent(
  /*RayFlags*/ put(RayFlags()); // CHECK: RayFlags(
  /*PrimitiveIndex*/ put(PrimitiveIndex()); // CHECK: PrimitiveIndex(
  /*InstanceId*/ put(InstanceID()); // CHECK: InstanceID(
  /*InstanceIndex*/ put(InstanceIndex()); // CHECK: InstanceIndex(
  /*GeometryIndex*/ put(GeometryIndex()); // CHECK: GeometryIndex(
  /*HitKind*/ put(HitKind()); // CHECK: HitKind(
  /*ObjectToWorld*/ put(ObjectToWorld()[0][3]); // CHECK: i32 0, i8 3)  ; ObjectToWorld(
  /*ObjectToWorld3x4*/ put(ObjectToWorld3x4()[1][3]); // CHECK: i32 1, i8 3)  ; ObjectToWorld(
  /*ObjectToWorld4x3*/ put(ObjectToWorld4x3()[3][2]); // CHECK: i32 2, i8 3)  ; ObjectToWorld(
  /*WorldToObject*/ put(WorldToObject()[0][3]); // CHECK: i32 0, i8 3)  ; WorldToObject(
  /*WorldToObject3x4*/ put(WorldToObject3x4()[1][3]); // CHECK: i32 1, i8 3)  ; WorldToObject(
  /*WorldToObject4x3*/ put(WorldToObject4x3()[3][2]); // CHECK: i32 2, i8 3)  ; WorldToObject(
}

[shader("intersection")]
void intersect() {
  Attributes attributes = {0, 0};
  /*ReportHit*/ put(ReportHit(2, 7, attributes)); // CHECK: reportHit.struct.Attributes(i32 158, float 2.000000e+00, i32 7,
}

[shader("anyhit")]
void ignore(inout Payload payload, Attributes attributes) {
  /*IgnoreHit*/ IgnoreHit(); // CHECK: IgnoreHit(
}

[shader("anyhit")]
void accept(inout Payload payload, Attributes attributes) {
  /*AcceptHitAndEndSearch*/ AcceptHitAndEndSearch(); // CHECK: AcceptHitAndEndSearch(
}
