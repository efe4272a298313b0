// Lists the spheres that are in view, with one atomic for each wave.

struct Sphere {
  float3 centre;
  float radius;
};

cbuffer View {
  float4 planes[6];
  uint sphereCount;
};

StructuredBuffer<Sphere> spheres;
RWStructuredBuffer<uint> visible;
RWByteAddressBuffer visibleCount;

bool isInView(Sphere sphere) {
  for (int i = 0; i < 6; ++i)
    if (dot(planes[i], float4(sphere.centre, 1)) < -sphere.radius)
      return false;
  return true;
}

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  bool keep = id < sphereCount && isInView(spheres[id]);
  uint count = WaveActiveCountBits(keep);
  uint first = 0;
  if (WaveIsFirstLane())
    visibleCount.InterlockedAdd(0, count, first);
  uint slot = WaveReadLaneFirst(first) + WavePrefixCountBits(keep);
  if (keep)
    visible[slot] = id;
}
