// RUN: -T ps_6_0 -D SECOND=t0
// RUN: -T ps_6_0 -D SECOND=t4
// SHOW: interface
Texture2D albedo : register(t0); // note(1): 'albedo' is declared here
Texture2D normals : register(SECOND); // error(1): resource 'normals' at register t0 overlaps with resource 'albedo' at register t0, in space 0

float4 main(float4 position : SV_Position) : SV_Target {
  return albedo[position.xy] + normals[position.xy]; // CHECK: TextureLoad(
}

//=== -T ps_6_0 -D SECOND=t4
// Input signature:
// SV_Position              0   xyzw        0      POS   float   xy
// Output signature:
// SV_Target                0   xyzw        0   TARGET   float   xyzw
// Pipeline Runtime Information:
// Pixel Shader
// DepthOutput=0
// SampleFrequency=0
// EntryFunctionName: main
// Input signature:
// SV_Position              0          noperspective
// Output signature:
// SV_Target                0
// Resource Bindings:
// albedo                            texture     f32          2d      T0             t0     1
// normals                           texture     f32          2d      T1             t4     1
