// RUN: -T lib_6_3
// SHOW: code
bool2x1 elsewhere(bool2x1 m);
export bool2x1 f(bool2x1 m, int row) { return elsewhere(m[row].x); }

//=== -T lib_6_3
// define %class.matrix.bool.2.1 @"\01?f@@YA?AV?$matrix@_N$01$00@@V1@H@Z"(%class.matrix.bool.2.1, i32) #0 {
//   %3 = alloca %class.matrix.bool.2.1, align 4
//   %4 = alloca %class.matrix.bool.2.1, align 4
//   %5 = alloca %class.matrix.bool.2.1, align 4
//   store %class.matrix.bool.2.1 %0, %class.matrix.bool.2.1* %5, align 4
//   %6 = alloca %class.matrix.bool.2.1, align 4
//   %7 = getelementptr inbounds %class.matrix.bool.2.1, %class.matrix.bool.2.1* %5, i32 0, i32 0, i32 0
//   %8 = load <1 x i1>, <1 x i1>* %7, align 4
//   %9 = extractelement <1 x i1> %8, i32 0
//   %10 = getelementptr inbounds %class.matrix.bool.2.1, %class.matrix.bool.2.1* %5, i32 0, i32 0, i32 1
//   %11 = load <1 x i1>, <1 x i1>* %10, align 4
//   %12 = extractelement <1 x i1> %11, i32 0
//   %13 = icmp eq i32 %1, 1
//   %14 = select i1 %13, i1 %12, i1 %9
//   %15 = insertelement <1 x i1> undef, i1 %14, i32 0
//   %16 = getelementptr inbounds %class.matrix.bool.2.1, %class.matrix.bool.2.1* %3, i32 0, i32 0, i32 0
//   store <1 x i1> %15, <1 x i1>* %16, align 4
//   %17 = getelementptr inbounds %class.matrix.bool.2.1, %class.matrix.bool.2.1* %3, i32 0, i32 0, i32 1
//   store <1 x i1> %15, <1 x i1>* %17, align 4
//   %18 = load %class.matrix.bool.2.1, %class.matrix.bool.2.1* %3, align 4
//   %19 = call %class.matrix.bool.2.1 @"\01?elsewhere@@YA?AV?$matrix@_N$01$00@@V1@@Z"(%class.matrix.bool.2.1 %18)
//   store %class.matrix.bool.2.1 %19, %class.matrix.bool.2.1* %4, align 4
//   %20 = getelementptr inbounds %class.matrix.bool.2.1, %class.matrix.bool.2.1* %4, i32 0, i32 0, i32 0
//   %21 = load <1 x i1>, <1 x i1>* %20, align 4
//   %22 = getelementptr inbounds %class.matrix.bool.2.1, %class.matrix.bool.2.1* %4, i32 0, i32 0, i32 1
//   %23 = load <1 x i1>, <1 x i1>* %22, align 4
//   %24 = getelementptr inbounds %class.matrix.bool.2.1, %class.matrix.bool.2.1* %6, i32 0, i32 0, i32 0
//   store <1 x i1> %21, <1 x i1>* %24, align 4
//   %25 = getelementptr inbounds %class.matrix.bool.2.1, %class.matrix.bool.2.1* %6, i32 0, i32 0, i32 1
//   store <1 x i1> %23, <1 x i1>* %25, align 4
//   %26 = load %class.matrix.bool.2.1, %class.matrix.bool.2.1* %6, align 4
//   ret %class.matrix.bool.2.1 %26
// }
