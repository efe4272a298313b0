// RUN: -T lib_6_6
float f(float2 uv) {
  float first = uv.z; // error: 'z' is not a swizzle of 'float2': a component is out of range
  /* return first; // error: this comment has no closing '*/'
}
