// RUN: -T cs_6_0 -DTEST=i<count
// RUN: -T cs_6_0 -DTEST=i<min(count,limit)
// RUN: -T cs_6_0 -DTEST=i<count&&i<limit -HV 2018
// RUN: -T cs_6_0 -DTEST=i<count&&i<limit
// RUN: -T cs_6_0 -DTEST=i<input[0]
// RUN: -T cs_6_0 -DTEST=i<count*limit+count/limit+(count^limit)+(count|limit)
// [unroll] binds only a loop whose test is short, and has no branch.
Buffer<uint> input;
RWBuffer<uint> output;
uint count, limit;
[numthreads(1, 1, 1)]
void main() {
  [unroll] for (uint i = 0; TEST; ++i) output[i] = i; // error(1,2,3): could not unroll loop: its bound is too large, or not known at compile time; use [unroll(n)] to give the most iterations that it runs
}
