// RUN: -T cs_6_0 -HV 2016
// RUN: -T cs_6_0 -HV 2016 -Zi
// One call whose loop cannot be unrolled does not stop the other's.
StructuredBuffer<uint> In;
RWStructuredBuffer<uint> Out;
uint sum(uint count) {
  uint total = 0;
  [unroll] for (uint k = 0; k < count; ++k) total += In[k + 1] * In[k + 9]; // warning: could not unroll loop: its bound is too large, or not known at compile time; use [unroll(n)] to give the most iterations that it runs
  return total;
}
[numthreads(1, 1, 1)]
void main() { Out[0] = sum(In[0]); Out[1] = sum(40); }
// CHECK: i32 48, i32 0)
