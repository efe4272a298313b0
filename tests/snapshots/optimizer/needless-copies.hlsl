// RUN: -T cs_6_0 -E fromConstants
// RUN: -T cs_6_0 -E intoCall
// RUN: -T cs_6_0 -E changedByArgument

struct Lamps { uint count; float2 colors[16]; };
struct Surface { float weight; Lamps lamps; };
ConstantBuffer<Lamps> lamps;
RWBuffer<float> values;

// CHECK-NOT(1): alloca
[numthreads(8, 1, 1)] void fromConstants(uint thread : SV_GroupIndex) {
  Surface surface;
  surface.weight = values[0];
  surface.lamps = lamps;
  values[1] = surface.lamps.colors[thread].y * surface.weight;
}

float pick(float scale, float list[9], uint index) { return list[index] * scale; }
float twice(float x) { return x * 2; }

// CHECK(2,3): alloca [9 x float]
// CHECK-NOT(2): alloca
[numthreads(8, 1, 1)] void intoCall(uint thread : SV_GroupIndex) {
  float list[9];
  [loop] for (uint i = 0; i < 9; ++i) list[i] = values[i];
  values[0] = pick(twice(sin(values[9])), list, thread);
}

// CHECK(3): alloca [9 x float]
[numthreads(8, 1, 1)] void changedByArgument(uint thread : SV_GroupIndex) {
  float list[9];
  [loop] for (uint i = 0; i < 9; ++i) list[i] = values[i];
  values[0] = pick(modf(values[9], list[0]), list, thread);
}
