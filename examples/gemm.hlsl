// C = A x B in half precision, through groupshared tiles of TILE x TILE elements.
#include "matrix_shape.hlsli"

StructuredBuffer<half> A : register(t0);
StructuredBuffer<half> B : register(t1);
RWStructuredBuffer<half> C : register(u0);

groupshared half tileA[TILE][TILE];
groupshared half tileB[TILE][TILE];

[numthreads(TILE, TILE, 1)]
void CSMain(uint2 cell : SV_DispatchThreadID, uint2 local : SV_GroupThreadID) {
  float sum = 0;
  for (uint start = 0; start < depth; start += TILE) {
    const uint2 from = start + local;
    tileA[local.y][local.x] = cell.y < rows && from.x < depth ? A[cell.y * depth + from.x] : 0;
    tileB[local.y][local.x] = from.y < depth && cell.x < columns ? B[from.y * columns + cell.x] : 0;
    GroupMemoryBarrierWithGroupSync();
    [unroll] for (uint k = 0; k < TILE; ++k)
      sum += tileA[local.y][k] * tileB[k][local.x];
    GroupMemoryBarrierWithGroupSync();
  }
  if (cell.y < rows && cell.x < columns)
    C[cell.y * columns + cell.x] = (half)sum;
}
