// RUN: -T ps_6_0
// CHECK: i8 0, float 1.000000e+00)
float main() : SV_Target { return (groupshared linear float)1; }
