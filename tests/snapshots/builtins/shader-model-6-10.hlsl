// RUN: -T lib_6_10 -disable-payload-qualifiers
#include "values.hlsli"

RaytracingAccelerationStructure scene;
struct Payload { float shade; };

[shader("compute")] [numthreads(64, 1, 1)] [GroupSharedLimit(65536)]
void compute() {
  /*GetGroupWaveIndex*/ put(GetGroupWaveIndex()); // CHECK: @dx.op.getGroupWaveIndex(i32 -2147483647)
  /*GetGroupWaveCount*/ put(GetGroupWaveCount()); // CHECK: GetGroupWaveCount(
  /*IsDebuggingEnabled*/ put(dx::IsDebuggingEnabled()); // CHECK: IsDebuggingEnabled(
  /*DebugBreak*/ DebugBreak(); // CHECK: DebugBreak(
}

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
  /*ClusterId*/ put(ClusterID()); // CHECK: ; ClusterID(
  put(CLUSTER_ID_INVALID); // CHECK: i32 -1,
  /*TrianglePositions*/ put(TriangleObjectPositions().p1.z); // CHECK: call <9 x float> @dx.op.triangleObjectPosition.f32(
  // CHECK: , i32 5
  RayQuery<0> query;
  query.TraceRayInline(scene, 0, 1, (RayDesc)0);
  /*CandidateClusterId*/ put(query.CandidateClusterID()); // CHECK: RayQuery_CandidateClusterID(
  /*CommittedClusterId*/ put(query.CommittedClusterID()); // CHECK: RayQuery_CommittedClusterID(
  /*CandidateTrianglePositions*/ put(query.CandidateTriangleObjectPositions().p0.x); // CHECK: RayQuery_CandidateTriangleObjectPosition(
  /*CommittedTrianglePositions*/ put(query.CommittedTriangleObjectPositions().p2.x); // CHECK: RayQuery_CommittedTriangleObjectPosition(
  dx::HitObject object = dx::HitObject::FromRayQuery(query);
  /*HitClusterId*/ put(object.GetClusterID()); // CHECK: HitObject_ClusterID(
  /*HitTrianglePositions*/ put(object.TriangleObjectPositions().p0.y); // CHECK: HitObject_TriangleObjectPosition(
}
// CHECK: i32 24, i32 65536
