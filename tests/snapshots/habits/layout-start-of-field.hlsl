// RUN: -T ps_6_2 -enable-16bit-types
// CHECK: float1x2 row;
// CHECK: Offset:   16
// CHECK: small;
// CHECK: Offset:   28
enum Small : uint16_t { None };
struct S { float a; row_major float1x2 row; half h; Small small; };
cbuffer C { S s; };
float main() : SV_Target { return s.a; }
