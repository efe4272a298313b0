// RUN: -T ps_6_0
// As in DXC, a built-in that takes the arguments wins over a function of its name.
struct Angle { float radians; };
float sin(float2 v) { return 2; }
float sin(Angle angle) { return 3; }

float2 main(Angle angle : A) : SV_Target {
  return float2(sin(angle.radians), sin(angle)); // CHECK: Sin(
  // CHECK: float 3.000000e+00)
}
