// RUN: -T cs_6_0
// DXC converts a float operand to int for Min and Max, and to uint otherwise, whatever the destination: fptosi, then fptoui.
RWBuffer<uint> highest;
RWBuffer<int> total;
float first, second;
[numthreads(1, 1, 1)]
void main() { InterlockedMax(highest[0], first); InterlockedAdd(total[0], second); }
// CHECK: fptosi
// CHECK: i32 7,
// CHECK: fptoui
