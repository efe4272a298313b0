// RUN: -T lib_6_6
struct S { int count; };
enum Side { Left };
void widen(inout float2 v) {} // note: tried 'void widen(inout float2)', but argument 1 is 'float4'
void give(out float v) { v = 0; }
void f(float2 v2, float4 v4, S s, Texture2D image) {
  v4 = v2; // error: cannot convert from 'float2' to 'float4'
  int i = s; // error: cannot implicitly convert from 'S' to 'int'
  Side side = 1; // error: cannot implicitly convert from 'literal int' to 'Side'
  i = (int)image; // error: cannot convert from 'Texture2D<float4>' to 'int'
  widen(v4); // error: no overload of 'widen' takes (float4)
  give(v4); // error: cannot truncate 'float4' to the parameter's 'float'
  if (v2) {} // error: a condition must be a scalar, not 'float2'; use any() or all()
}
