// RUN: -T cs_6_0
// CHECK: Resource Bindings
// CHECK-NOT: fillsScalar
// CHECK: ; fillsArray
// CHECK: ; used
// A store to an unread groupshared array keeps its resource bound. One to an unread scalar does not.
Buffer<uint> fillsScalar, fillsArray, used;
RWBuffer<uint> output;
groupshared uint scalar;
groupshared uint array[4];
[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  scalar = fillsScalar[t];
  array[t] = fillsArray[t];
  output[t] = used[t];
}
