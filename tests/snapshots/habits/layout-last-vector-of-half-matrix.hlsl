// RUN: -T ps_6_2 -enable-16bit-types
// CHECK: half after;
// CHECK: Offset:   24
cbuffer C { half2x2 m; half after; };
float main() : SV_Target { return after; }
