// RUN: -T lib_6_9
void f(float2 v2, float4 v4, vector<float, 8> v8, float2x2 m) {
  float a = v2.z; // error: 'z' is not a swizzle of 'float2': a component is out of range
  float b = v4.xg; // error: 'xg' is not a swizzle of 'float4': the letters must all be from xyzw, or all from rgba
  float c = v4.xyzwx; // error: 'xyzwx' is not a swizzle of 'float4': it has more than four components
  float d = v8.x; // error: 'x' is not a swizzle of 'vector<float, 8>': a vector of more than four components has no swizzles
  float e = m._m00_11; // error: '_m00_11' is not a swizzle of 'float2x2': the components must all be like _m00, or all like _11
  float g = m._m22; // error: '_m22' is not a swizzle of 'float2x2': a component is out of range
  v2.xx = 1; // error: cannot assign to a swizzle that repeats a component
}
