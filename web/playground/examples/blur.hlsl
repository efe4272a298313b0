// One pass of a blur. Change RADIUS in the options: the weights
// are worked out by the compiler.

static const int width = 64;

Texture2D<float4> source;
RWTexture2D<float4> target;

cbuffer Pass {
  int2 direction;
  int2 size;
};

groupshared float4 row[width + 2 * RADIUS];

float weight(int offset) {
  float sigma = RADIUS / 2.0;
  return exp(-offset * offset / (2 * sigma * sigma));
}

[numthreads(width, 1, 1)]
void main(uint2 group : SV_GroupID, uint thread : SV_GroupIndex) {
  int2 start = group.x * width * direction + group.y * direction.yx;
  for (int i = thread; i < width + 2 * RADIUS; i += width)
    row[i] = source[clamp(start + (i - RADIUS) * direction, 0, size - 1)];
  GroupMemoryBarrierWithGroupSync();

  float4 sum = 0;
  float total = 0;
  [unroll]
  for (int offset = -RADIUS; offset <= RADIUS; ++offset) {
    sum += weight(offset) * row[thread + RADIUS + offset];
    total += weight(offset);
  }
  target[start + thread * direction] = sum / total;
}
