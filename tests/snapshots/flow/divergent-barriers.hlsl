// RUN: -T cs_6_0 -Wdivergent-barrier
// RUN: -T cs_6_0 -Wdivergent-barrier -spirv -fspv-target-env=vulkan1.1
cbuffer Settings { uint count; };
RWStructuredBuffer<uint> data;
groupshared uint flag;

void wait() { GroupMemoryBarrierWithGroupSync(); } // warning: all threads of a group must reach this barrier together, but some may not

[numthreads(256, 1, 1)] void main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID) { // note: that depends on this, which differs between threads // note: that depends on this, which differs between threads // note: that depends on this, which differs between threads // note: that depends on this, which differs between threads
  if (id.x == 0)
    flag = data[0];
  if (group.x < count && id.y > 0 && id.x / 512 == 1 && id.x < 1024)
    GroupMemoryBarrierWithGroupSync();
  for (uint i = 0; i < flag; ++i) {
    if (id.x > i)
      GroupMemoryBarrier();
    GroupMemoryBarrierWithGroupSync();
  }

  for (uint step = 0; step < count; ++step) {
    AllMemoryBarrierWithGroupSync(); // warning: all threads of a group must reach this barrier together, but some may not
    if (data[id.x] == step) // note: threads may go different ways here
      break;
  }
  uint rounds = 1;
  if (id.x & 1)
    rounds = data[1];
  if (rounds > 2) // note: threads may go different ways here
    DeviceMemoryBarrierWithGroupSync(); // warning: all threads of a group must reach this barrier together, but some may not
  if (WaveActiveAnyTrue(id.x == 7)) // note: threads may go different ways here
    GroupMemoryBarrierWithGroupSync(); // warning: all threads of a group must reach this barrier together, but some may not
  if (id.x >= count) // note: threads may go different ways here
    return;
  wait();
}
