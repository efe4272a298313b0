// RUN: -T ps_6_0
// CHECK: call %dx.types.ResRet.f32 @dx.op.bufferLoad
// CHECK: br i1
// CHECK-NOT: @dx.op.bufferLoad
// CHECK: @dx.op.sample
// `uv` must be loaded before the branch, where the source reads it, or its derivatives are undefined.
struct Vertex { float2 uv; float4 a, b, c, d; };
StructuredBuffer<Vertex> vertices;
Texture2D image;
SamplerState filter;
float4 main(float4 at : SV_Position) : SV_Target {
  Vertex vertex = vertices[at.x];
  [branch] if (at.y > vertex.a.x) return image.Sample(filter, vertex.uv);
  return 0;
}
