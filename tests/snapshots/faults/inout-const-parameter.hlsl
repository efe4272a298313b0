// RUN: -T ps_6_0
// Must compile, as in DXC, and return 6.
int twice(inout const int n) { return 2 * n; }
int main() : SV_Target { int n = 3; return twice(n); }
// CHECK: i8 0, i32 6)
