// RUN: -T cs_6_0
// To unroll the second loop would make no values of the array, since the others must stay rolled.

RWStructuredBuffer<float4> data;
float scale;

[numthreads(1, 1, 1)] void main() {
  float4 values[9];
  [loop] for (uint i = 0; i < 9; ++i) values[i] = data[i];
  for (uint j = 0; j < 9; ++j) values[j] *= scale;
  [loop] for (uint k = 0; k < 9; ++k) data[20 + k] = values[8 - k];
}

// CHECK: = phi i32
// CHECK: = phi i32
// CHECK: = fmul
// CHECK: = phi i32
