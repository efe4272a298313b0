// RUN: -T vs_6_0
// RUN: -T vs_6_0 -pack-optimized
// SHOW: interface
// Stages are compiled apart, perhaps one by DXC, so each element must get the row and column that DXC gives it.
struct Output {
  float a : A;
  float3 b : B;
  float2 c : C;
  nointerpolation float flat : FLAT;
  float pair[2] : PAIR;
  float4 position : SV_Position;
  float2 clip : SV_ClipDistance;
  float cull : SV_CullDistance;
  float3 d : D;
  uint layer : SV_RenderTargetArrayIndex;
  min16float low : LOW;
};

Output main() { return (Output)0; }

//=== -T vs_6_0
// Note: shader requires additional functionality:
//       Minimum-precision data types
//       SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer
// Output signature:
// A                        0   x           0     NONE   float   x
// B                        0    yzw        0     NONE   float    yzw
// C                        0   xy          1     NONE   float   xy
// LOW                      0     z         1     NONE    fp16     z
// FLAT                     0   x           2     NONE   float   x
// SV_RenderTargetArrayIndex     0    y          2  RTINDEX    uint    y
// PAIR                     0   x           3     NONE   float   x
// D                        0    yzw        3     NONE   float    yzw
// PAIR                     1   x           4     NONE   float   x
// SV_Position              0   xyzw        5      POS   float   xyzw
// SV_ClipDistance          0   xy          6  CLIPDST   float   xy
// SV_CullDistance          0     z         6  CULLDST   float     z
// Pipeline Runtime Information:
// Vertex Shader
// OutputPositionPresent=1
// EntryFunctionName: main
// Output signature:
// A                        0                 linear
// B                        0                 linear
// C                        0                 linear
// FLAT                     0        nointerpolation
// PAIR                     0                 linear
// SV_Position              0          noperspective
// SV_ClipDistance          0                 linear
// SV_CullDistance          0                 linear
// D                        0                 linear
// SV_RenderTargetArrayIndex     0        nointerpolation
// LOW                      0                 linear

//=== -T vs_6_0 -pack-optimized
// Note: shader requires additional functionality:
//       Minimum-precision data types
//       SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer
// Output signature:
// SV_Position              0   xyzw        0      POS   float   xyzw
// FLAT                     0   x           1     NONE   float   x
// SV_RenderTargetArrayIndex     0    y          1  RTINDEX    uint    y
// B                        0    yzw        2     NONE   float    yzw
// PAIR                     0   x           2     NONE   float   x
// PAIR                     1   x           3     NONE   float   x
// D                        0    yzw        3     NONE   float    yzw
// A                        0     z         4     NONE   float     z
// C                        0   xy          4     NONE   float   xy
// LOW                      0      w        4     NONE    fp16      w
// SV_ClipDistance          0   xy          5  CLIPDST   float   xy
// SV_CullDistance          0     z         5  CULLDST   float     z
// Pipeline Runtime Information:
// Vertex Shader
// OutputPositionPresent=1
// EntryFunctionName: main
// Output signature:
// A                        0                 linear
// B                        0                 linear
// C                        0                 linear
// FLAT                     0        nointerpolation
// PAIR                     0                 linear
// SV_Position              0          noperspective
// SV_ClipDistance          0                 linear
// SV_CullDistance          0                 linear
// D                        0                 linear
// SV_RenderTargetArrayIndex     0        nointerpolation
// LOW                      0                 linear
