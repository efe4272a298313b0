// RUN: -T cs_6_0
// An [unroll] loop with no known bound has one iteration for each element of the local array that it indexes.
// CHECK: bufferStore
// CHECK: bufferStore
// CHECK-NOT: call void @dx.op.bufferStore
RWBuffer<uint> output;
uint count;
[numthreads(1, 1, 1)]
void main(uint2 id : SV_GroupID) {
  uint pair[2] = {id.x, id.y};
  [unroll] for (uint i = 0; i < count; ++i) output[i] = pair[i];
}
