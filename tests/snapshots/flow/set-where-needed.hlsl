// RUN: -T ps_6_0 -Wuninitialized
// RUN: -T ps_6_0 -Wuninitialized -spirv -fspv-target-env=vulkan1.1
cbuffer Settings { uint mode; uint count; float4 tint; };
RWStructuredBuffer<uint> counter;
struct Hit { float distance; float unused; };

bool intersect(float x, inout Hit hit) {
  if (x < 0)
    return false;
  hit.distance = sqrt(x);
  return true;
}

float4 main(float4 at : SV_Position) : SV_Target {
  float4 result = 0;

  Hit hit;
  if (intersect(at.x, hit) && mode != 0)
    result.x = hit.distance;

  float same;
  if (mode > 4 && at.y > 0)
    same = at.z;
  result.y = tint.y;
  if (mode > 5 && at.y > 0)
    result.y += same;

  float covered;
  if (at.w < 1)
    covered = 1;
  else if (at.w >= 1)
    covered = at.x;
  result.z = covered * 2;

  float previous;
  for (uint i = 0; i < count; ++i) {
    if (i != 0)
      result.w += previous;
    previous = tint[i & 3];
  }

  uint base;
  if (WaveIsFirstLane())
    InterlockedAdd(counter[0], 1, base);
  result.w += WaveReadLaneFirst(base);

  Hit kept;
  if (!intersect(at.y, kept))
    discard;
  return result * kept.distance;
}
