// RUN: -T cs_6_0 -E product
// RUN: -T cs_6_0 -E integerSum
// RUN: -T cs_6_0 -E harmless
// A variable that nothing has set is an error only where DXC sees the read too.
StructuredBuffer<float> input;
RWBuffer<float> output;

[numthreads(1, 1, 1)] void product() {
  float2 partial;
  partial.x = input[0];
  output[0] = dot(partial * input[1], 1); // error(1): this reads an uninitialized value [Instr.NoReadingUninitialized]
}

RWBuffer<uint> total;
[numthreads(1, 1, 1)] void integerSum() {
  uint sum;
  for (int i = 0; i < 4; ++i) sum += (uint)input[i];
  total[0] = sum; // error(2): this stores an uninitialized value to a UAV [Instr.UndefinedValueForUAVStore]
}

[numthreads(1, 1, 1)] void harmless() {
  float2 partial;
  partial.x = input[0];
  output[0] = (partial * input[1]).x;

  output[3] = saturate(lerp(partial.y, input[0], 1));
  output[4] = max(partial.y * 2, input[0]);

  float sum, previous;
  for (int i = 0; i < input[2]; ++i) sum += input[i];
  output[1] = sum;
  for (int k = 0; k < 2; ++k) {
    if (k > 0) output[2] = previous * input[k];
    previous = input[3];
  }
}
