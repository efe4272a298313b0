// RUN: -T vs_6_1
// SHOW: interface
cbuffer Camera : register(b1) { float4x4 viewProjection[2]; };

struct Input {
  float3 position : POSITION;
  float2 uv : TEXCOORD0;
  float3x4 world : WORLD;
  uint vertex : SV_VertexID;
  uint instance : SV_InstanceID;
};

struct Output {
  float4 position : SV_Position;
  float2 uv : TEXCOORD0;
  uint material : MATERIAL;
  float fog : FOG;
  float clip : SV_ClipDistance;
  uint layer : SV_RenderTargetArrayIndex;
};

Output main(Input input, uint view : SV_ViewID) {
  const float3 world = mul(input.world, float4(input.position, 1));
  Output output = {mul(viewProjection[view], float4(world, 1)), input.uv, input.instance, world.z, world.y, view};
  return output;
}

//=== -T vs_6_1
// Note: shader requires additional functionality:
//       SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer
//       View Instancing
// Input signature:
// POSITION                 0   xyz         0     NONE   float   xyz
// TEXCOORD                 0   xy          1     NONE   float   xy
// WORLD                    0   xyz         2     NONE   float   xyz
// WORLD                    1   xyz         3     NONE   float   xyz
// WORLD                    2   xyz         4     NONE   float   xyz
// WORLD                    3   xyz         5     NONE   float   xyz
// SV_VertexID              0   x           6   VERTID    uint
// SV_InstanceID            0   x           7   INSTID    uint   x
// Output signature:
// SV_Position              0   xyzw        0      POS   float   xyzw
// TEXCOORD                 0   xy          1     NONE   float   xy
// FOG                      0     z         1     NONE   float     z
// MATERIAL                 0   x           2     NONE    uint   x
// SV_RenderTargetArrayIndex     0    y          2  RTINDEX    uint    y
// SV_ClipDistance          0   x           3  CLIPDST   float   x
// Pipeline Runtime Information:
// Vertex Shader
// OutputPositionPresent=1
// UsesViewID: true
// EntryFunctionName: main
// Input signature:
// POSITION                 0
// TEXCOORD                 0
// WORLD                    0
// SV_VertexID              0
// SV_InstanceID            0
// Output signature:
// SV_Position              0          noperspective
// TEXCOORD                 0                 linear
// MATERIAL                 0        nointerpolation
// FOG                      0                 linear
// SV_ClipDistance          0                 linear
// SV_RenderTargetArrayIndex     0        nointerpolation
// Buffer Definitions:
// cbuffer Camera
// {
//   struct hostlayout.Camera
//   {
//       column_major float4x4 viewProjection[2];      ; Offset:    0
//   } Camera;                                         ; Offset:    0 Size:   128
// }
// Resource Bindings:
// Camera                            cbuffer      NA          NA     CB0            cb1     1
