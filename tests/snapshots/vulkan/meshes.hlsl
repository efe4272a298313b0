// RUN: -spirv -fspv-target-env=vulkan1.3 -T as_6_5 -E amplify
// RUN: -spirv -fspv-target-env=vulkan1.3 -T ms_6_5 -E mesh

struct Payload { float4 place; };
struct Vertex { float4 position : SV_Position; };
struct Primitive { uint material : MATERIAL; };
groupshared Payload sent;

// CHECK(1): OpVariable %_ptr_TaskPayloadWorkgroupEXT
// CHECK(1): OpEmitMeshTasksEXT
[numthreads(1, 1, 1)] void amplify() {
  sent.place = 1;
  DispatchMesh(2, 1, 1, sent);
}

// CHECK(2): OutputTriangles
// CHECK-NOT(2): Flat
// CHECK(2): %out_var_MATERIAL PerPrimitive
// CHECK(2): OpSetMeshOutputsEXT %uint_3 %uint_1
[numthreads(3, 1, 1)] [outputtopology("triangle")]
void mesh(uint thread : SV_GroupIndex, in payload Payload received, out vertices Vertex corners[3],
          out indices uint3 triangles[1], out primitives Primitive faces[1]) {
  SetMeshOutputCounts(3, 1);
  corners[thread].position = received.place;
  triangles[0] = uint3(0, 1, 2);
  faces[0].material = 7;
}
