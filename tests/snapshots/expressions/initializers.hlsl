// RUN: -T lib_6_6
struct S { int a, b; };
void nothing() {}
void f(float2 v, Texture2D image) {
  float4 few = float4(v, 1); // error: too few elements for 'float4': it needs 4, and there are 3
  int many[2] = {1, 2, 3}; // error: too many elements for 'int[2]': it needs 2, and there are 3
  float2 empty = {nothing(), 1}; // error: an expression of type 'void' has no value
  S mixed = {1, image}; // error: cannot convert from 'Texture2D<float4>' to 'int'
  S built = S(1, 2); // error: 'S' has no constructor; use a list in braces or a cast
  float2 zero = float2(); // error: the constructor of 'float2' needs arguments
  v = {1, 2}; // error: expected an expression, but found '{'
}
