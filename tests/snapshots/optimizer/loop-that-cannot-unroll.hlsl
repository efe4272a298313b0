// RUN: -T cs_6_0
// RUN: -T cs_6_0 -HV 2016
RWBuffer<uint> values;
uint count;

[numthreads(1, 1, 1)]
void main() {
  [unroll] for (uint i = 1; i < count; ++i) // error(1): could not unroll loop: its bound is too large, or not known at compile time; use [unroll(n)] to give the most iterations that it runs // warning(2): could not unroll loop: its bound is too large, or not known at compile time; use [unroll(n)] to give the most iterations that it runs
    values[i] = i;
}
