// RUN: -T ps_6_0
// CHECK: uint count;
// CHECK: Offset:   12
// CHECK: float after;
// CHECK: Offset:   16
// DXC gives a StructuredBuffer in a cbuffer's struct the size of its element, so after is at 16.
struct M { StructuredBuffer<float3> points; uint count; };
cbuffer C { M m; float after; };
float main() : SV_Target { return m.count + after; }
