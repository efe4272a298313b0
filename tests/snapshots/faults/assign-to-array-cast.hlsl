// RUN: -T ps_6_0
// CHECK: i8 0, i32 6)
// CHECK: i8 1, i32 7)
// CHECK: i8 2, i32 8)
// CHECK: i8 3, i32 5)
// Must compile, as in DXC, and return 6, 7, 8, 5: the target is a nested array cast to a smaller nested array.
int4 main() : SV_Target {
    int wide[2][3] = {0, 1, 2, 3, 4, 5};
    int narrow[2][2] = {6, 7, 8, 9};
    (int[2][2])wide = narrow;
    return int4(wide[0][0], wide[0][1], wide[0][2], wide[1][2]);
}
