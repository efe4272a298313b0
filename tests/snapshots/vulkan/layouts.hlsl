// RUN: -spirv -T ps_6_0
// RUN: -spirv -T ps_6_0 -fvk-use-gl-layout
// RUN: -spirv -T ps_6_0 -fvk-use-dx-layout
// RUN: -spirv -T ps_6_0 -fvk-use-scalar-layout

cbuffer Constants { float first; float3 vec; float list[2]; float afterList; double4x2 wide; };
float main() : SV_Target { return first; }

// CHECK(1,3,4): 1 Offset 4
// CHECK(2): 1 Offset 16
// CHECK(1): 3 Offset 48
// CHECK(2): 3 Offset 64
// CHECK(3): 3 Offset 36
// CHECK(4): 3 Offset 24
// CHECK(1): 4 Offset 64
// CHECK(2): 4 Offset 96
// CHECK(3): 4 Offset 48
// CHECK(4): 4 Offset 32
