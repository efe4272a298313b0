// RUN: -T ps_6_0
// CHECK: float c;
// CHECK: Offset:   20
// CHECK: float last;
// CHECK: Offset:   24
struct S { float a; float4 rows[0]; float b; float scalars[0]; float c; };
cbuffer C { S s; float2 pairs[0]; float last; };
float main() : SV_Target { return last; }
