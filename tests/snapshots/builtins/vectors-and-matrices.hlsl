// RUN: -T cs_6_2
#include "values.hlsli"

[numthreads(1, 1, 1)]
void main() {
  /*Cross*/ put(cross(F3, F3)); // CHECK: fsub fast float
  /*Determinant*/ put(determinant(get<float2x2>())); // CHECK: fsub fast float
  /*Distance*/ put(distance(F3, F3)); // CHECK: Sqrt(
  /*Dot*/ put(dot(F4, F4)); // CHECK: Dot4(
  /*Dot*/ put(dot(U2, U2)); // CHECK: UMad(
  /*Dst*/ put(dst(F4, F4)); // CHECK: float 1.000000e+00, float %
  /*FaceForward*/ put(faceforward(F3, F3, F3)); // CHECK: Dot3(
  /*Length*/ put(length(F3)); // CHECK: Sqrt(
  /*Lit*/ put(lit(F, F, F)); // CHECK: Exp(
  /*Mul*/ put(mul(F, F2)); // CHECK: fmul fast float
  /*Mul*/ put(mul(U2, U)); // CHECK: mul i32
  /*Mul*/ put(mul(F2, F2)); // CHECK: Dot2(
  /*Mul*/ put(mul(F2, get<float2x3>())); // CHECK: FMad(
  /*Mul*/ put(mul(get<int3x2>(), get<int2>())); // CHECK: IMad(
  /*Mul*/ put(mul(get<float1x2>(), get<float2x1>())); // CHECK: FMad(
  /*Normalize*/ put(normalize(F3)); // CHECK: Rsqrt(
  /*Reflect*/ put(reflect(F2, F2)); // CHECK: Dot2(
  /*Refract*/ put(refract(F3, F3, F)); // CHECK: Sqrt(
  /*Transpose*/ put(transpose(float2x2(F, 2, 3, 4))[0]); // CHECK: float 3.000000e+00, float undef
}
