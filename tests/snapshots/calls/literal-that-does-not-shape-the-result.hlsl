// RUN: -T cs_6_0
// As in DXC, it is unsigned unless it is negative.
RWBuffer<uint> output;

[numthreads(1, 1, 1)]
void main() {
  output[0] = firstbithigh(0x80000000); // CHECK: i32 0, i32 undef, i32 31,
  output[1] = firstbithigh(-2); // CHECK: i32 1, i32 undef, i32 0,
}
