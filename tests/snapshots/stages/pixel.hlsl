// RUN: -T ps_6_0
// SHOW: interface
Texture2D albedo;
Texture2DArray<float> shadows : register(t4, space2);
SamplerState trilinear;
SamplerComparisonState lessThan;

struct Input {
  float4 position : SV_Position;
  centroid float2 uv : TEXCOORD0;
  noperspective float3 shadow : TEXCOORD1;
  nointerpolation uint material : MATERIAL;
  bool isFront : SV_IsFrontFace;
  uint sampleIndex : SV_SampleIndex;
};

struct Output {
  float4 color : SV_Target0;
  uint2 ids : SV_Target2;
  float depth : SV_Depth;
  uint coverage : SV_Coverage;
};

Output main(Input input) {
  const float4 color = albedo.Sample(trilinear, input.uv) * shadows.SampleCmp(lessThan, input.shadow, 0.5);
  Output output = {color, input.material, input.isFront, input.position.z, 1U << input.sampleIndex};
  return output;
}

//=== -T ps_6_0
// Input signature:
// SV_Position              0   xyzw        0      POS   float     z
// TEXCOORD                 0   xy          1     NONE   float   xy
// TEXCOORD                 1   xyz         2     NONE   float   xyz
// MATERIAL                 0   x           3     NONE    uint   x
// SV_IsFrontFace           0    y          3    FFACE    uint    y
// SV_SampleIndex           0    N/A  special   SAMPLE    uint     NO
// Output signature:
// SV_Target                0   xyzw        0   TARGET   float   xyzw
// SV_Target                2   xy          2   TARGET    uint   xy
// SV_Depth                 0    N/A   oDepth    DEPTH   float    YES
// SV_Coverage              0    N/A    oMask COVERAGE    uint    YES
// Pipeline Runtime Information:
// Pixel Shader
// DepthOutput=1
// SampleFrequency=1
// EntryFunctionName: main
// Input signature:
// SV_Position              0          noperspective
// TEXCOORD                 0               centroid
// TEXCOORD                 1          noperspective
// MATERIAL                 0        nointerpolation
// SV_IsFrontFace           0        nointerpolation
// SV_SampleIndex           0        nointerpolation
// Output signature:
// SV_Target                0
// SV_Target                2
// SV_Depth                 0
// SV_Coverage              0
// Resource Bindings:
// trilinear                         sampler      NA          NA      S0             s0     1
// lessThan                          sampler      NA          NA      S1             s1     1
// albedo                            texture     f32          2d      T0             t0     1
// shadows                           texture     f32     2darray      T1      t4,space2     1
