// RUN: -T lib_6_6 -D CONDITIONAL
// RUN: -T lib_6_6
float f(float2 uv) {
  float first = uv.z; // error: 'z' is not a swizzle of 'float2': a component is out of range
#if CONDITIONAL // error: this conditional has no #endif
  if (first > 0) {
    return max(first,
#if 0 // error(1): this conditional has no #endif
