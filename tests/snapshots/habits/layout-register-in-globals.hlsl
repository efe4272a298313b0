// RUN: -T ps_6_0
// CHECK: float a;
// CHECK: Offset:   48
float a : register(c1) : register(i3);
float main() : SV_Target { return a; }
