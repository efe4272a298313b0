// RUN: -T ds_6_0
// SHOW: interface
struct Point { float3 position : POSITION; };
struct Constants { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float lift : LIFT; };

[domain("quad")]
float4 main(Constants constants, float2 at : SV_DomainLocation, OutputPatch<Point, 4> patch) : SV_Position {
  return float4(lerp(patch[0].position, patch[3].position, at.x), constants.lift);
}

//=== -T ds_6_0
// Input signature:
// POSITION                 0   xyz         0     NONE   float   xyz
// Output signature:
// SV_Position              0   xyzw        0      POS   float   xyzw
// Patch Constant signature:
// SV_TessFactor            0      w        0 QUADEDGE   float   xyzw
// LIFT                     0   x           0     NONE   float    yzw
// SV_TessFactor            1      w        1 QUADEDGE   float   xyzw
// SV_TessFactor            2      w        2 QUADEDGE   float   xyzw
// SV_TessFactor            3      w        3 QUADEDGE   float   xyzw
// SV_InsideTessFactor      0      w        4  QUADINT   float   xyzw
// SV_InsideTessFactor      1      w        5  QUADINT   float   xyzw
// Pipeline Runtime Information:
// Domain Shader
// InputControlPointCount=4
// OutputPositionPresent=1
// EntryFunctionName: main
// Input signature:
// POSITION                 0                 linear
// Output signature:
// SV_Position              0          noperspective
// Patch Constant signature:
// SV_TessFactor            0
// SV_InsideTessFactor      0
// LIFT                     0
