// RUN: -T cs_6_6
#include "values.hlsli"

Texture2D<float> image;
SamplerState samplers[2];

[numthreads(1, 1, 1)]
void main() {
  /*All*/ put(all(F2)); // CHECK: and i1
  /*Any*/ put(any(F2)); // CHECK: or i1
  /*And*/ put(and(F2 > 0, F2 > 0)); // CHECK: and i1
  /*Or*/ put(or(F2 > 0, F2 > 0)); // CHECK: or i1
  /*Select*/ put(select(F2 > 0, F2, F2)); // CHECK: select i1
  /*Select*/ put(image.SampleLevel(select(B, samplers[0], samplers[1]), F2, 0)); // CHECK: SampleLevel(
}
