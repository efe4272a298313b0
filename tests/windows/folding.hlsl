// -T cs_6_0

// Constants for which hosts' math libraries would give different bits.
RWStructuredBuffer<float4> floats;
RWStructuredBuffer<double> doubles;

[numthreads(1, 1, 1)]
void main() {
  [unroll] for (int i = 1; i <= 64; ++i) {
    const float x = i / 7.0f;
    floats[3 * i] = float4(sin(x), cos(x), tan(x), atan(x));
    floats[3 * i + 1] = float4(exp(x), log(x), pow(x, 1.3f), log(-x));
    floats[3 * i + 2] = float4(sinh(x), tanh(x), asin(1 / x), fmod(100, x));
    doubles[i] = fma(i / 7.0L, 1.0L / (i + 2), i / 300.0L);
  }
  floats[0] = float4(sin(1e11), cos(1e30), tan(1e300), 0x1.8p-130f);
  doubles[0] = pow(1.1, 7.3) + log10(3.0) + acos(0.3) + cosh(2.5);
}
