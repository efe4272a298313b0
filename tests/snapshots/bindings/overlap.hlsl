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
// Name                 Index   Mask Register SysValue  Format   Used
// SV_Position              0   xyzw        0      POS   float   xy
// Output signature:
// Name                 Index   Mask Register SysValue  Format   Used
// SV_Target                0   xyzw        0   TARGET   float   xyzw
// Pixel Shader
// DepthOutput=0
// SampleFrequency=0
// UsesViewID: false
// EntryFunctionName: main
// Input signature:
// Name                 Index             InterpMode DynIdx
// SV_Position              0          noperspective
// Output signature:
// Name                 Index             InterpMode DynIdx
// SV_Target                0
// Buffer Definitions:
// Resource Bindings:
// Name                                 Type  Format         Dim      ID      HLSL Bind  Count
// albedo                            texture     f32          2d      T0             t0     1
// normals                           texture     f32          2d      T1             t4     1
// ViewId state:
// Number of inputs: 4, outputs: 4
// Outputs dependent on ViewId: {  }
// Inputs contributing to computation of Outputs:
//   output 0 depends on inputs: { 0, 1 }
//   output 1 depends on inputs: { 0, 1 }
//   output 2 depends on inputs: { 0, 1 }
//   output 3 depends on inputs: { 0, 1 }
// define void @main() {
