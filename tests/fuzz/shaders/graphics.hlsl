// -T vs_6_1 -E vertex
// -T hs_6_1 -E hull
// -T ds_6_1 -E domain
// -T gs_6_1 -E geometry
// -T ps_6_1 -E pixel
// -T ps_6_8 -E pixel -enable-16bit-types -Qstrip_reflect
// -T ps_6_0 -E depth -validator-version 1.4
// -T ms_6_5 -E mesh
// -T as_6_5 -E amplification

struct Light { float3 direction; half power; row_major float2x3 shape; int kinds[2]; };
cbuffer Frame : register(b0) { float4x4 views[2]; Light light; };
Texture2D<float4> colors[2] : register(t0);
TextureCubeArray<float> shadows : register(t2);
Texture2DMS<float, 4> samples : register(t3);
SamplerState smooth : register(s0);
SamplerComparisonState nearer : register(s1);

struct Vertex { float4 position : SV_Position; float2 uv[2] : UV; float clip : SV_ClipDistance; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float extra : EXTRA; };
struct Primitive { uint layer : SV_RenderTargetArrayIndex; bool cull : SV_CullPrimitive; float tint : TINT; };
struct Payload { float4 offset; };

[RootSignature("RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 4)),"
               "StaticSampler(s0)")]
Vertex vertex(float4 position : P, uint id : SV_VertexID, uint view : SV_ViewID) {
  Vertex v = {mul(views[view], position), light.shape[0].xy, colors[0].SampleLevel(smooth, position.xy, 0).xy, id};
  return v;
}

Factors factors(InputPatch<Vertex, 3> input, OutputPatch<Vertex, 3> output) {
  Factors f = {input[0].position.xyz, output[1].clip, 1};
  return f;
}

[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("factors")] [maxtessfactor(16)]
Vertex hull(InputPatch<Vertex, 3> input, uint id : SV_OutputControlPointID) { return input[id]; }

[domain("tri")]
float4 domain(Factors f, float3 at : SV_DomainLocation, OutputPatch<Vertex, 3> patch, uint view : SV_ViewID)
    : SV_Position {
  return patch[view].position * at.x + f.extra;
}

[maxvertexcount(4)] [instance(2)]
void geometry(line Vertex input[2], uint id : SV_GSInstanceID, inout PointStream<Vertex> first,
              inout PointStream<Vertex> second) {
  first.Append(input[id]);
  first.RestartStrip();
  second.Append(input[0]);
}

float4 pixel(Vertex v, nointerpolation uint index : INDEX, uint sampleIndex : SV_SampleIndex) : SV_Target {
  clip(v.clip);
  float4 color = colors[NonUniformResourceIndex(index)].Sample(smooth, v.uv[index], int2(1, -1));
  [branch] if (index > 1)
    color += colors[0].GatherRed(smooth, EvaluateAttributeCentroid(v.uv[0])) * light.power;
  color.x += shadows.SampleCmp(nearer, color, ddx(color.y)) + samples.Load(int2(color.xy), sampleIndex);
  return color * colors[1].CalculateLevelOfDetail(smooth, v.uv[1]);
}

void depth(Vertex v, uint coverage : SV_Coverage, out float z : SV_Depth, out uint mask : SV_Coverage) {
  z = colors[0].SampleGrad(smooth, v.uv[0], v.uv[1], v.uv[1]).x;
  mask = coverage;
}

[numthreads(4, 1, 1)] [outputtopology("triangle")]
void mesh(uint id : SV_GroupIndex, uint view : SV_ViewID, in payload Payload given, out vertices Vertex points[4],
          out indices uint3 corners[2], out primitives Primitive faces[2]) {
  SetMeshOutputCounts(4, 2);
  points[id] = (Vertex)given.offset.x;
  corners[id] = uint3(0, 1, id);
  faces[id] = (Primitive)view;
}

groupshared Payload sent;

[numthreads(2, 1, 1)] void amplification() {
  sent.offset = views[0][1];
  DispatchMesh(1, 2, 1, sent);
}
