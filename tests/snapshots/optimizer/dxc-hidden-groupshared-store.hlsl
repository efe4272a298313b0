// RUN: -T cs_6_0
// CHECK: Resource Bindings
// CHECK: ; hidden
// CHECK: ; used
// A store to groupshared memory that the next one hides keeps its resource bound.
Buffer<uint> hidden, used;
RWBuffer<uint> output;
groupshared uint cells[4];
[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  cells[t] = hidden[t];
  cells[t] = used[t];
  GroupMemoryBarrierWithGroupSync();
  output[t] = cells[3 - t];
}
