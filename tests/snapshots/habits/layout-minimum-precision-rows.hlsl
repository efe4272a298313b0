// RUN: -T ps_6_0
// CHECK: afterArray;
// CHECK: Offset:   20
// CHECK: afterStruct;
// CHECK: Offset:   36
// CHECK: afterBools;
// CHECK: Offset:   64
struct S { min16float low; };
cbuffer C { float first; min16float array[1]; float afterArray; S s; float afterStruct; bool1x1 bools; float afterBools; };
float main() : SV_Target { return first; }
