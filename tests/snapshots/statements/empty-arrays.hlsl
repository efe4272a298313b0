// RUN: -T ps_6_0
// RUN: -T ps_6_0 -Od
// CHECK(1): i8 0, float 7.000000e+00)
// An array may be empty wherever it can be declared, but it rules out a template.
#define COUNT 0
struct Lights { float4 colors[COUNT]; float scale; };
static float2 weights[COUNT][2];
StructuredBuffer<Lights> buffered;
template <int n> float pick(int a, float unused[n]) { return 100; }
template <int n> float pick(int a, int b) { return 4; }
float sum(Lights lights, float extra[COUNT]) {
  float total = lights.scale;
  for (int i = 0; i < COUNT; ++i) {
    weights[i][1] = lights.colors[i].xy;
    total += weights[i][1].x + extra[i] + buffered[0].colors[i].x;
  }
  return total;
}
float main(float inputs[COUNT] : NONE) : SV_Target {
  Lights lights = {3};
  return sum(lights, inputs) + pick<COUNT>(1, 2) + sizeof(inputs);
}
