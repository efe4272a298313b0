// RUN: -T ps_6_0
// SHOW: interface
// bones must be column-major, as in DXC: an array typedef fixes the order where it is declared, before the pragma.
typedef float3x4 Palette[2];
#pragma pack_matrix(row_major)
cbuffer Skin { Palette bones; float after; };
float4 main() : SV_Target { return bones[1][0] + after; }

//=== -T ps_6_0
// Output signature:
// SV_Target                0   xyzw        0   TARGET   float   xyzw
// Pipeline Runtime Information:
// Pixel Shader
// DepthOutput=0
// SampleFrequency=0
// EntryFunctionName: main
// Output signature:
// SV_Target                0
// Buffer Definitions:
// cbuffer Skin
// {
//   struct hostlayout.Skin
//   {
//       column_major float3x4 bones[2];               ; Offset:    0
//       float after;                                  ; Offset:  124
//   } Skin;                                           ; Offset:    0 Size:   128
// }
// Resource Bindings:
// Skin                              cbuffer      NA          NA     CB0            cb0     1
