// RUN: -T ps_6_0
// SHOW: interface
// Must bind a to t3, b to t4, c to t6 and put k at offset 48, as DXC does: it ignores the profile, and the last register wins.
Texture2D<float> a : register(vs, t3);
Texture2D<float> b : register(ps_5_0, t4);
Texture2D<float> c : register(ps, t5) : register(vs, t6);
float k : register(vs, c3);
float main() : SV_Target { return a[uint2(0, 0)] + b[uint2(1, 0)] + c[uint2(2, 0)] + k; }

//=== -T ps_6_0
// Output signature:
// SV_Target                0   x           0   TARGET   float   x
// Pipeline Runtime Information:
// Pixel Shader
// DepthOutput=0
// SampleFrequency=0
// EntryFunctionName: main
// Output signature:
// SV_Target                0
// Buffer Definitions:
// cbuffer $Globals
// {
//   struct $Globals
//   {
//       float k;                                      ; Offset:   48
//   } $Globals;                                       ; Offset:    0 Size:    52
// }
// Resource Bindings:
// $Globals                          cbuffer      NA          NA     CB0            cb0     1
// a                                 texture     f32          2d      T0             t3     1
// b                                 texture     f32          2d      T1             t4     1
// c                                 texture     f32          2d      T2             t6     1
