// RUN: -T lib_6_3
// CHECK: define i32 @"\01?first
// CHECK: define i32 @"\01?called
// CHECK: define i32 @"\01?second
export int called();
export int first() { return called(); }
export int second() { return 2; }
export int called() { return 3; }
