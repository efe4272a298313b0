// RUN: -T lib_6_6
long wide; // error: HLSL reserves the word 'long'
int* pointer; // error: HLSL has no pointers
void reference(int& a); // error: HLSL has no references
template <typename... Types> void variadic(); // error: HLSL has no variadic templates
struct S { int a; };
void f(S s) {
  s->a; // error: HLSL has no '->'; use '.'
  &s; // error: HLSL has no unary '&'
  again: return; // error: HLSL has no labels
}
