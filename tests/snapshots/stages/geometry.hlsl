// RUN: -T gs_6_0
// SHOW: interface
struct Vertex { float4 position : SV_Position; };
struct Tally { uint primitive : PRIMITIVE; uint instance : INSTANCE; };

[maxvertexcount(2)] [instance(3)]
void main(triangle Vertex corners[3], uint primitive : SV_PrimitiveID, uint instance : SV_GSInstanceID,
          inout PointStream<Vertex> drawn, inout PointStream<Tally> counted) {
  drawn.Append(corners[instance]);
  const Tally tally = {primitive, instance};
  counted.Append(tally);
}

//=== -T gs_6_0
// Input signature:
// SV_Position              0   xyzw        0      POS   float   xyzw
// SV_PrimitiveID           0    N/A   primID   PRIMID    uint     NO
// Output signature:
// m0:SV_Position           0   xyzw        0      POS   float   xyzw
// m1:PRIMITIVE             0   x           0     NONE    uint   x
// m1:INSTANCE              0    y          0     NONE    uint    y
// Pipeline Runtime Information:
// Geometry Shader
// InputPrimitive=triangle
// OutputTopology=point
// OutputStreamMask=3
// OutputPositionPresent=1
// EntryFunctionName: main
// Input signature:
// SV_Position              0          noperspective
// SV_PrimitiveID           0
// Output signature:
// SV_Position              0          noperspective
// PRIMITIVE                0        nointerpolation
// INSTANCE                 0        nointerpolation
