// RUN: -T cs_6_8
#include "values.hlsli"

[numthreads(8, 1, 1)]
void main() {
  /*AllMemoryBarrier*/ AllMemoryBarrier(); // CHECK: barrier(i32 80, i32 10)
  /*AllMemoryBarrierWithGroupSync*/ AllMemoryBarrierWithGroupSync(); // CHECK: barrier(i32 80, i32 11)
  /*DeviceMemoryBarrier*/ DeviceMemoryBarrier(); // CHECK: barrier(i32 80, i32 2)
  /*DeviceMemoryBarrierWithGroupSync*/ DeviceMemoryBarrierWithGroupSync(); // CHECK: barrier(i32 80, i32 3)
  /*GroupMemoryBarrier*/ GroupMemoryBarrier(); // CHECK: barrier(i32 80, i32 8)
  /*GroupMemoryBarrierWithGroupSync*/ GroupMemoryBarrierWithGroupSync(); // CHECK: barrier(i32 80, i32 9)
  /*BarrierByType*/ Barrier(UAV_MEMORY, DEVICE_SCOPE); // CHECK: barrierByMemoryType(i32 244, i32 1, i32 4)
  /*BarrierByResource*/ Barrier(values, GROUP_SYNC | GROUP_SCOPE); // CHECK: i32 3)  ; BarrierByMemoryHandle(
}
