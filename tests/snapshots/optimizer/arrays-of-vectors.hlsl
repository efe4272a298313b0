// RUN: -T cs_6_0 -D COMPONENT=1
// RUN: -T cs_6_0 -D COMPONENT=thread.z
// Each component gets an array of its own, unless one is chosen at run time.

struct Samples { float weight; float2 places[5]; };
RWBuffer<float2> values;

[numthreads(8, 8, 2)] void main(uint3 thread : SV_GroupThreadID) {
  Samples samples;
  for (uint i = 0; i < thread.x; ++i)
    samples.places[i] = values[i];
  values[0] = samples.places[thread.y][COMPONENT];
}

// CHECK(1): alloca [5 x float]
// CHECK-NOT(1): alloca
// CHECK(2): alloca [10 x float]
