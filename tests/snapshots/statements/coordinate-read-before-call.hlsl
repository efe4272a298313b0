// RUN: -T ps_6_0 -E fromConstants
// RUN: -T ps_6_0 -E fromElements
// CHECK: br i1
// CHECK-NOT: Load
// CHECK: @dx.op.sample
// A struct that is passed is read at the call, with the short arrays in it, if a callee samples with it.
struct Vertex { float4 a, b, c, d; float2 uv[2]; float table[100]; };
cbuffer Vertices { Vertex constants[4]; };
StructuredBuffer<Vertex> elements;
Texture2D image;
SamplerState filter;
float4 fetch(float2 uv) { return image.Sample(filter, uv); }
float4 shade(Vertex vertex, float y) {
  [branch] if (y > vertex.a.x) return fetch(vertex.uv[1]);
  return 0;
}
float4 fromConstants(float4 at : SV_Position) : SV_Target { return shade(constants[at.x], at.y); }
float4 fromElements(float4 at : SV_Position) : SV_Target { return shade(elements[at.x], at.y); }
