// RUN: -T cs_6_2
#include "values.hlsli"

[numthreads(1, 1, 1)]
void main() {
  float a, b;
  /*Abs*/ put(abs(F)); // CHECK: FAbs(
  /*Abs*/ put(abs(I)); // CHECK: IMax(
  /*Acos*/ put(acos(F)); // CHECK: Acos(
  /*Asin*/ put(asin(F)); // CHECK: Asin(
  /*Atan*/ put(atan(F)); // CHECK: Atan(
  /*Atan2*/ put(atan2(F, F)); // CHECK: Atan(
  /*Ceil*/ put(ceil(F)); // CHECK: Round_pi(
  /*Clamp*/ put(clamp(U, U, U)); // CHECK: UMin(
  /*Cos*/ put(cos(F)); // CHECK: Cos(
  /*Cosh*/ put(cosh(F)); // CHECK: Hcos(
  /*Degrees*/ put(degrees(F)); // CHECK: 0x404CA5DC20000000
  /*Exp*/ put(exp(F)); // CHECK: 0x3FF7154760000000
  // CHECK: Exp(
  /*Exp2*/ put(exp2(F)); // CHECK: Exp(
  /*Floor*/ put(floor(F)); // CHECK: Round_ni(
  /*Fma*/ put(fma(get<double>(), get<double>(), get<double>())); // CHECK: Fma(
  /*Fmod*/ put(fmod(F, F)); // CHECK: Frc(
  /*Frac*/ put(frac(F)); // CHECK: Frc(
  /*Frexp*/ put(frexp(F, a)); put(a); // CHECK: 2139095040
  /*IsFinite*/ put(isfinite(F)); // CHECK: IsFinite(
  /*IsInf*/ put(isinf(F)); // CHECK: IsInf(
  /*IsNan*/ put(isnan(F)); // CHECK: IsNaN(
  /*IsNormal*/ put(isnormal(F)); // CHECK: IsNormal(
  /*Ldexp*/ put(ldexp(F, F)); // CHECK: Exp(
  /*Lerp*/ put(lerp(F, F, F)); // CHECK: fsub fast float
  /*Log*/ put(log(F)); // CHECK: 0x3FE62E4300000000
  /*Log10*/ put(log10(F)); // CHECK: 0x3FD3441360000000
  /*Log2*/ put(log2(F)); // CHECK: Log(
  /*Mad*/ put(mad(F, F, F)); // CHECK: FMad(
  /*Mad*/ put(mad(I, I, I)); // CHECK: IMad(
  /*Mad*/ put(mad(U, U, U)); // CHECK: UMad(
  /*Max*/ put(max(F, F)); // CHECK: FMax(
  /*Max*/ put(max(I, I)); // CHECK: IMax(
  /*Max*/ put(max(U, U)); // CHECK: UMax(
  /*Min*/ put(min(F, F)); // CHECK: FMin(
  /*Min*/ put(min(I, I)); // CHECK: IMin(
  /*Min*/ put(min(U, U)); // CHECK: UMin(
  /*Modf*/ put(modf(F, a)); // CHECK: Round_z(
  /*Pow*/ put(pow(F, F)); // CHECK: Log(
  // CHECK: Exp(
  /*Radians*/ put(radians(F)); // CHECK: 0x3F91DF46A0000000
  /*Rcp*/ put(rcp(F)); // CHECK: fdiv fast float 1.000000e+00,
  /*Round*/ put(round(F)); // CHECK: Round_ne(
  /*Rsqrt*/ put(rsqrt(F)); // CHECK: Rsqrt(
  /*Saturate*/ put(saturate(F)); // CHECK: Saturate(
  /*Sign*/ put(sign(F)); // CHECK: fcmp fast o
  /*Sin*/ put(sin(F)); // CHECK: Sin(
  /*SinCos*/ sincos(F, a, b); put(a); put(b); // CHECK: Cos(
  /*Sinh*/ put(sinh(F)); // CHECK: Hsin(
  /*SmoothStep*/ put(smoothstep(F, F, F)); // CHECK: Saturate(
  /*Sqrt*/ put(sqrt(F)); // CHECK: Sqrt(
  /*Step*/ put(step(F, F)); // CHECK: select i1
  /*Tan*/ put(tan(F)); // CHECK: Tan(
  /*Tanh*/ put(tanh(F)); // CHECK: Htan(
  /*Trunc*/ put(trunc(F)); // CHECK: Round_z(
}
