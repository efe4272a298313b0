// RUN: -spirv -T vs_6_0 -fvk-invert-y -fvk-support-nonzero-base-vertex
// RUN: -spirv -T vs_6_0 -fvk-stage-io-order=alpha -fspv-entrypoint-name=vertex

struct Output { float4 position : SV_Position; float2 near : SV_ClipDistance1; float far : SV_ClipDistance0; };

Output main(float3x2 frame : FRAME, float4 color : COLOR, uint vertex : SV_VertexID) {
  Output output = {color + vertex, frame[2], 1};
  return output;
}

// CHECK(1): OpCapability DrawParameters
// CHECK(2): OpEntryPoint Vertex %1 "vertex"
// CHECK(1): %in_var_FRAME Location 0
// CHECK(1): %in_var_COLOR Location 3
// CHECK(2): %in_var_FRAME Location 1
// CHECK(2): %in_var_COLOR Location 0
// CHECK: OpTypeArray %float %uint_3
// CHECK(1): OpISub
// CHECK(1): OpFNegate
// CHECK-NOT(2): OpFNegate
