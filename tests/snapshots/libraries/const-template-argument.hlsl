// RUN: -T lib_6_3
// CHECK: ?f@@YAHU?$S@H@@@Z
// CHECK: ?f@@YAHU?$S@$$CBH@@@Z
template <class T> struct S { int v; };
export int f(S<int> s) { return s.v; }
export int f(S<const int> s) { return -s.v; }
