// RUN: -T ps_6_0
// CHECK: i8 0, i32 1)
// CHECK: i8 1, i32 1)
// CHECK: i8 2, i32 0)
int3 main(int a : A) : SV_Target {
  return int3(std::is_same<int, __decltype(a = 1)>::value, std::is_same<int, const int>::value, std::is_same<int, uint>::value);
}
