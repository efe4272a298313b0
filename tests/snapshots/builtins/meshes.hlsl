// RUN: -T lib_6_8
struct Payload { uint seed; };

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("line")]
void mesh(out vertices float4 positions[2] : SV_Position) {
  /*SetMeshOutputCounts*/ SetMeshOutputCounts(2, 0); // CHECK: setMeshOutputCounts(i32 168, i32 2, i32 0)
  positions[0] = 0;
}

[shader("amplification")] [numthreads(1, 1, 1)]
void amplify() {
  Payload sent = {1};
  /*DispatchMesh*/ DispatchMesh(2, 3, 4, sent); // CHECK: dispatchMesh.struct.Payload(i32 173, i32 2, i32 3, i32 4,
}
