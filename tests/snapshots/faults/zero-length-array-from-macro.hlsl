// RUN: -T ps_6_0
// CHECK: Size:    16
// Must compile, as in DXC: a count of zero sizes an array that is never read.
#define LIGHTS 0
cbuffer C { float4 ambient; float4 lights[LIGHTS]; };
float4 main() : SV_Target { float4 r = ambient; for (int i = 0; i < LIGHTS; ++i) r += lights[i]; return r; }
