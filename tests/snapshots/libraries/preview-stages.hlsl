// RUN: -T lib_6_10
// The runtime data of a preview describes each of these stages.
struct Vertex { float4 position : SV_Position; float2 uv[2] : TEXCOORD; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Payload { uint count; };
struct Primitive { uint layer : SV_RenderTargetArrayIndex; };
groupshared Payload launched;

[shader("vertex")] Vertex transform(Vertex given, uint view : SV_ViewID) { given.uv[0] += view; return given; }
[shader("pixel")] float4 shade(Vertex given, uint at : SV_SampleIndex, out float depth : SV_Depth) : SV_Target {
  depth = at;
  return given.uv[at].xyxy;
}
Factors divide() { return (Factors)1; }
[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("divide")]
Vertex control(InputPatch<Vertex, 4> patch, uint id : SV_OutputControlPointID) { return patch[id]; }
[shader("domain")] [domain("tri")] Vertex place(Factors factors, OutputPatch<Vertex, 3> patch) { return patch[1]; }
[shader("geometry")] [maxvertexcount(5)] void copy(triangle Vertex given[3], inout LineStream<Vertex> stream) {
  stream.Append(given[2]);
}
[shader("amplification")] [numthreads(2, 3, 1)] void launch() { launched.count = 1; DispatchMesh(1, 1, 1, launched); }
[shader("mesh")] [numthreads(4, 1, 1)] [outputtopology("line")]
void build(in payload Payload given, out vertices Vertex corners[6], out primitives Primitive lines[3], out indices uint2 ends[3]) {
  SetMeshOutputCounts(6, 3);
  corners[0] = (Vertex)given.count;
  lines[0].layer = 1;
  ends[0] = 0;
}
[shader("compute")] [numthreads(8, 2, 1)] void count(uint id : SV_GroupIndex) { InterlockedAdd(launched.count, id); }
// CHECK: !{!"lib", i32 6, i32 10}
