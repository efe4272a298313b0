// RUN: -T ps_6_0
// CHECK: i8 0, i32 33)
// CHECK: i8 1, i32 2)
// A cast to a scalar takes the whole unit, and a cast from one fills it.
struct S { uint low : 4, high : 4; };
uint2 main() : SV_Target {
  S s = {1, 2}, filled = (S)33;
  return uint2((uint)s, filled.high);
}
