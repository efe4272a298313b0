// RUN: -T cs_6_2
// RUN: -T cs_6_2 -enable-16bit-types -Zpr
// SHOW: interface
struct Light { float3 direction; half power; double range; bool isOn; float2x3 cone; };

float loose;
cbuffer Frame { float time; float3 eye; float2 jitter; float3 wind; float weights[2]; float after; Light sun; half fade; };
StructuredBuffer<Light> lights;
RWBuffer<float> output;

[numthreads(1, 1, 1)]
void main() { output[0] = loose + fade + lights[0].power; }

//=== -T cs_6_2
// Pipeline Runtime Information:
// Compute Shader
// NumThreads=(1,1,1)
// EntryFunctionName: main
// Buffer Definitions:
// cbuffer $Globals
// {
//   struct $Globals
//   {
//       float loose;                                  ; Offset:    0
//   } $Globals;                                       ; Offset:    0 Size:     4
// }
// cbuffer Frame
// {
//   struct hostlayout.Frame
//   {
//       float time;                                   ; Offset:    0
//       float3 eye;                                   ; Offset:    4
//       float2 jitter;                                ; Offset:   16
//       float3 wind;                                  ; Offset:   32
//       float weights[2];                             ; Offset:   48
//       float after;                                  ; Offset:   68
//       struct hostlayout.struct.Light
//       {
//           float3 direction;                         ; Offset:   80
//           float power;                              ; Offset:   92
//           double range;                             ; Offset:   96
//           bool isOn;                                ; Offset:  104
//           column_major float2x3 cone;               ; Offset:  112
//       } sun;                                        ; Offset:   80
//       float fade;                                   ; Offset:  152
//   } Frame;                                          ; Offset:    0 Size:   156
// }
// Resource bind info for lights
// {
//   struct hostlayout.struct.Light
//   {
//       float3 direction;                             ; Offset:    0
//       float power;                                  ; Offset:   12
//       double range;                                 ; Offset:   16
//       bool isOn;                                    ; Offset:   24
//       column_major float2x3 cone;                   ; Offset:   28
//   } $Element;                                       ; Offset:    0 Size:    56
// }
// Resource Bindings:
// $Globals                          cbuffer      NA          NA     CB0            cb0     1
// Frame                             cbuffer      NA          NA     CB1            cb1     1
// lights                            texture  struct         r/o      T0             t0     1
// output                                UAV     f32         buf      U0             u0     1

//=== -T cs_6_2 -enable-16bit-types -Zpr
// Note: shader requires additional functionality:
//       Use native low precision
// Pipeline Runtime Information:
// Compute Shader
// NumThreads=(1,1,1)
// EntryFunctionName: main
// Buffer Definitions:
// cbuffer $Globals
// {
//   struct $Globals
//   {
//       float loose;                                  ; Offset:    0
//   } $Globals;                                       ; Offset:    0 Size:     4
// }
// cbuffer Frame
// {
//   struct Frame
//   {
//       float time;                                   ; Offset:    0
//       float3 eye;                                   ; Offset:    4
//       float2 jitter;                                ; Offset:   16
//       float3 wind;                                  ; Offset:   32
//       float weights[2];                             ; Offset:   48
//       float after;                                  ; Offset:   68
//       struct struct.Light
//       {
//           float3 direction;                         ; Offset:   80
//           half power;                               ; Offset:   92
//           double range;                             ; Offset:   96
//           bool isOn;                                ; Offset:  104
//           row_major float2x3 cone;                  ; Offset:  112
//       } sun;                                        ; Offset:   80
//       half fade;                                    ; Offset:  140
//   } Frame;                                          ; Offset:    0 Size:   142
// }
// Resource bind info for lights
// {
//   struct struct.Light
//   {
//       float3 direction;                             ; Offset:    0
//       half power;                                   ; Offset:   12
//       double range;                                 ; Offset:   16
//       bool isOn;                                    ; Offset:   24
//       row_major float2x3 cone;                      ; Offset:   28
//   } $Element;                                       ; Offset:    0 Size:    56
// }
// Resource Bindings:
// $Globals                          cbuffer      NA          NA     CB0            cb0     1
// Frame                             cbuffer      NA          NA     CB1            cb1     1
// lights                            texture  struct         r/o      T0             t0     1
// output                                UAV     f32         buf      U0             u0     1
