// RUN: -T ps_6_0
// CHECK: int64_t id;
// CHECK: Offset:    4
// CHECK: float post;
// CHECK: Offset:   12
// Offsets must equal DXC's: id at 4, post at 12.
enum Id : int64_t { None };
struct S { int a; Id id; };
cbuffer C { S s; float post; };
float main() : SV_Target { return post; }
