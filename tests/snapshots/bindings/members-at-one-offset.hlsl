// RUN: -T ps_6_0
// SHOW: interface
// As in DXC, members may start at one offset.
cbuffer Constants {
  float2 pair : packoffset(c0);
  float alias : packoffset(c0);
  float next : packoffset(c0.z);
};

float main() : SV_Target { return pair.y + alias + next; }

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
// cbuffer Constants
// {
//   struct Constants
//   {
//       float2 pair;                                  ; Offset:    0
//       float alias;                                  ; Offset:    0
//       float next;                                   ; Offset:    8
//   } Constants;                                      ; Offset:    0 Size:    12
// }
// Resource Bindings:
// Constants                         cbuffer      NA          NA     CB0            cb0     1
