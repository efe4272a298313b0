// RUN: -T ps_6_0
// As in DXC, it is one comparison that is not fast. Three fast comparisons let a driver fold the test away.
bool isNotANumber(float x) { return (x < 0.0 || x > 0.0 || x == 0.0) ? false : true; }
float main(float x : X) : SV_Target { return isNotANumber(x) ? 0 : x; }
// CHECK-NOT: fcmp
// CHECK: fcmp uno
// CHECK-NOT: fcmp
