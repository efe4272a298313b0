// RUN: -T lib_6_6
struct S { int count; };
void f(S s, float x, Texture2D image) {
  int total = 0;
  totl = 1; // error: 'totl' is not declared; did you mean 'total'?
  x = saturat(x); // error: 'saturat' is not declared; did you mean 'saturate'?
  s.Count = 1; // error: 'Count' is not a member of 'S'; did you mean 'count'?
  image.Lood(0); // error: 'Lood' is not a member of 'Texture2D<float4>'; did you mean 'Load'?
  [unrol] while (x > 0) {} // warning: the unknown attribute 'unrol' is ignored; did you mean 'unroll'?
}
