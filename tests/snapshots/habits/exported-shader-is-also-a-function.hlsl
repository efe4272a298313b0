// RUN: -T lib_6_3 -exports main
// CHECK: define void @"\01?main@@YAXXZ"
// CHECK: define void @main
[shader("compute")] [numthreads(1, 1, 1)] void main() {}
