// RUN: -T cs_6_0 -Wunused-variable
// RUN: -T cs_6_0 -Wall -Wunused
RWStructuredBuffer<float> data;
#define SCRATCH float scratch = 0

template <class T> T twice(T x) {
  T sum = x + x;
  return sum;
}

[numthreads(1, 1, 1)] void main() {
  float never = data[0]; // warning(1): 'never' is never used
  float2 written; // warning(1): 'written' is set, but never read
  written.x = 1;
  const int size = 2;
  float sized[size] = {1, 2};
  uint length, stride;
  data.GetDimensions(length, stride);
  RWStructuredBuffer<float> alias = data;
  alias[0] = twice(sized[length]) + twice(1);
  SCRATCH;
}
