// RUN: -T ps_6_0
// CHECK: i8 0, i32 21)
// CHECK: i8 1, i32 13)
// Values are evaluated from right to left.
int join(int a, int b) { return a * 10 + b; }
int2 main() : SV_Target {
  int n = 1;
  const int called = join(n++, n++);
  return int2(called, mad(n++, 2, n++) + 2);
}
