// RUN: -T lib_6_3
// CHECK: %class.matrix.bool.2.2 = type { [2 x <2 x i1>] }
// CHECK: define i1 @"\01?first@@YA_NV?$matrix@_N$01$01@@@Z"(%class.matrix.bool.2.2
// Must compile, as in DXC.
export bool first(bool2x2 m) { return m._11; }
