// RUN: -T ps_6_0
// Within a case the selector is known.

uint mode;
float decode(float x) {
  switch (mode) {
  case 0: return sin(x);
  case 1: return cos(x);
  }
  return tan(x);
}

float main(float x : X) : SV_Target {
  switch (mode) {
  case 1: return decode(x); // CHECK-NOT: Sin(
  case 5: return sqrt(x); // CHECK: Cos(
  }
  return 0; // CHECK-NOT: Tan(
}
