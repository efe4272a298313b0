// RUN: -T ps_6_0
// CHECK: i8 0, float 3.000000e+00)
RWStructuredBuffer<Texture2D> images;
void add(in out uniform float sum, out const float unused, inout float more = 1) { sum += more; } // warning: the out parameter 'unused' may be left unwritten here
float main() : SV_Target {
  PixelShader ignored = compile ps_2_0 other(1, 2); // warning: this 'compile' belongs to the effects framework, and is skipped // warning: the effect object 'ignored' is ignored
  int none[] = {};
  float sum = 1, unused, more = 2;
  add(sum, unused, more);
  return sum;
}
