// -T cs_6_0 -E buffers
// -T cs_6_6 -E buffers
// -T cs_6_8 -E waves
// -T cs_6_5 -E query -Qstrip_reflect
// -T cs_6_9 -E vectors -Qstrip_reflect

struct Item { float3 position; uint id; double weight; };
RWStructuredBuffer<Item> items;
RWByteAddressBuffer bytes;
globallycoherent RWTexture2DArray<uint> image;
Buffer<float4> values;
tbuffer Table { float4 table[4]; };
RaytracingAccelerationStructure scene;
groupshared uint counts[64];
static const float weights[] = {1, 2, 4, 8};

[numthreads(8, 8, 1)] void buffers(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex) {
  uint old, status, count, stride;
  InterlockedAdd(counts[index], 1, old);
  InterlockedCompareExchange(counts[0], old, 2, old);
  GroupMemoryBarrierWithGroupSync();
  InterlockedMax(image[id], old);
  items.GetDimensions(count, stride);
  precise float sum = values.Load(index, status).x;
  [loop] for (uint i = 0; i < count; ++i) {
    switch (items[i].id) {
    case 1: sum += weights[i]; break;
    case 7: continue;
    default: sum *= table[i].y;
    }
  }
  items[items.IncrementCounter()].weight = sum / items[0].weight;
  bytes.Store2(4 * index, uint2(CheckAccessFullyMapped(status), firstbithigh(old)));
}

#if __SHADER_TARGET_MINOR >= 8
[numthreads(32, 1, 1)] [WaveSize(16, 64, 32)] void waves(uint index : SV_GroupIndex) {
  RWStructuredBuffer<uint64_t> wide = ResourceDescriptorHeap[index];
  InterlockedOr(wide[0], WaveActiveSum(index) + WavePrefixCountBits(index > 2) + QuadReadAcrossX(index));
  Barrier(wide, DEVICE_SCOPE);
  image[uint3(WaveActiveBallot(index & 1).xy, 0)] = dot4add_u8packed(index, 3, 0);
}
#endif

#if __SHADER_TARGET_MINOR >= 5
[numthreads(1, 1, 1)] void query() {
  RayQuery<RAY_FLAG_NONE> ray;
  ray.TraceRayInline(scene, 0, 255, (RayDesc)1);
  while (ray.Proceed())
    ray.CommitNonOpaqueTriangleHit();
  bytes.Store(0, ray.CommittedStatus() + ray.CommittedObjectToWorld3x4()[1][2]);
}
#endif

#if __SHADER_TARGET_MINOR >= 9
[numthreads(1, 1, 1)] void vectors(uint index : SV_GroupIndex) {
  vector<float, 8> wide = bytes.Load<vector<float, 8> >(0);
  wide[index] = 1;
  bytes.Store(32, sqrt(wide) + wide);
}
#endif
