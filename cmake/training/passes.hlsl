// TRAIN: -T vs_6_0 -E MeshVertex
// TRAIN: -T vs_6_6 -E MeshVertex -Zpr -Qstrip_reflect
// TRAIN: -T ps_6_0 -E MeshPixel -O3
// TRAIN: -T ps_6_6 -E MeshPixel -enable-16bit-types -D EXPENSIVE_SHADOWS=2
// TRAIN: -T ps_6_6 -E MeshPixel -Zi -Qembed_debug
// TRAIN: -T cs_6_0 -E Resolve
// TRAIN: -T cs_6_6 -E Resolve -enable-16bit-types -D EXPENSIVE_SHADOWS=1
// TRAIN: -T lib_6_6

#include "frame.hlsli"

#define SIGNATURE                                                                                                      \
  "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), RootConstants(num32BitConstants = 20, b1), SRV(t0), "       \
  "SRV(t1), SRV(t2), DescriptorTable(SRV(t0, space = 1, numDescriptors = unbounded)), StaticSampler(s0), "             \
  "StaticSampler(s1, filter = FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT)"

cbuffer Instance : register(b1) {
  float4x4 g_world;
  uint g_material;
  uint g_firstVertex;
};
RWTexture2D<float4> g_output : register(u0);

struct Interpolants {
  float4 position : SV_Position;
  float3 world : POSITION;
  float3 normal : NORMAL;
  float4 color : COLOR;
  float2 uv : TEXCOORD0;
};

[RootSignature(SIGNATURE)]
[shader("vertex")]
Interpolants MeshVertex(float3 position : POSITION, float2 uv : TEXCOORD, uint vertex : SV_VertexID) {
  const uint3 packed = g_vertices.Load3((g_firstVertex + vertex) * 12);
  Interpolants result;
  result.world = mul(g_world, float4(position, 1)).xyz;
  result.position = mul(GetCamera().viewProjection, float4(result.world, 1));
  result.normal = mul((float3x3)g_world, DecodeNormal(asfloat(packed.xy)));
  result.color = UnpackColor(packed.z);
  result.uv = uv;
  return result;
}

[RootSignature(SIGNATURE)]
[shader("pixel")]
float4 MeshPixel(Interpolants input, bool isFront : SV_IsFrontFace) : SV_Target {
  const Material material = g_materials[g_material];
  float4 color = material.baseColor * input.color;
  if (material.colorMap >= 0)
    color *= g_textures[material.colorMap].Sample(g_linearWrap, input.uv);
  if (HAS(material.flags, MATERIAL_CUTOUT))
    clip(color.a - 0.5);
  float3 normal = isFront ? input.normal : -input.normal;
  if (material.normalMap >= 0)
    normal = mul(g_textures[material.normalMap].Sample(g_linearWrap, input.uv).xyz * 2 - 1, TangentFrame(normal));
  Surface surface;
  surface.Init(input.world, normal, material, half4(color));
  return float4(Shade(surface) + material.emissive, color.a);
}

[shader("compute")]
[numthreads(8, 8, 1)]
void Resolve(uint2 pixel : SV_DispatchThreadID) {
  if (any(pixel >= uint2(GetCamera().resolution)))
    return;
  float3 total = 0;
  [unroll]
  for (uint tap = 0; tap < 4; ++tap) {
    const float2 uv = (pixel + 0.5 + DISC[tap]) * GetCamera().texelSize;
    const float4 texel = g_textures[g_frame.depthMap].SampleLevel(g_linearWrap, uv, 0);
    const Material material = g_materials[Hash(asuint(texel.w)) % 16];
    Surface surface;
    surface.Init(PositionAt(uv, texel.z), DecodeNormal(texel.xy), material, half4(material.baseColor));
    total += Shade(surface) * g_frame.exposure;
  }
  g_output[pixel] = float4(pow(total / (1 + Largest(total)), 1 / 2.2), Luminance(total));
}
