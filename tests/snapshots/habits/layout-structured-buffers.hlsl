// RUN: -T ps_6_0
// CHECK: uint count;
// CHECK: Offset:   36
// CHECK: float after;
// CHECK: Offset:   60
struct M { uint first; StructuredBuffer<float> pair[2]; uint count; };
cbuffer C { M m; RWStructuredBuffer<float3> loose; float after; };
float main() : SV_Target { return m.count + after; }
