// RUN: -T ps_6_0
// CHECK: i8 0, float 2.000000e+00)
float max(float a, int b) { return 100; }
float main() : SV_Target { return max(2.0f, (int)1); }
