// RUN: -spirv -fspv-target-env=vulkan1.2 -T lib_6_5

RaytracingAccelerationStructure scene;
RWBuffer<float> output;
struct Payload { float distance; };
struct Record { float scale; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

// CHECK-NOT: RayTraversalPrimitiveCulling
// CHECK: OpEntryPoint RayGeneration
// CHECK: OpEntryPoint AnyHit
// CHECK: OpVariable %_ptr_ShaderRecordBuffer
[shader("raygeneration")] void generate() {
  Payload payload = {0};
  TraceRay(scene, RAY_FLAG_NONE, 0xFF, 0, 1, 0, (RayDesc)1, payload); // CHECK: OpTraceRayKHR
  RayQuery<RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query;
  query.TraceRayInline(scene, 0, 0xFF, (RayDesc)1); // CHECK: OpRayQueryInitializeKHR
  query.Proceed(); // CHECK: OpRayQueryProceedKHR
  output[0] = payload.distance + query.CommittedRayT(); // CHECK: OpRayQueryGetIntersectionTKHR
}

[shader("anyhit")] void anyHit(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
  payload.distance = RayTCurrent() * record.scale; // CHECK: OpStore
  IgnoreHit(); // CHECK: OpIgnoreIntersectionKHR
}
