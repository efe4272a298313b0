// RUN: -T lib_6_6
SamplerState plain;
SamplerComparisonState comparing;
Texture2D image;
RWTexture2D<float2> canvas;
void f(int i, float x, double d, float2 v2, float3 v3, float4 v4, float2x2 m, uint2 at) {
  lerp(x, x); // error: no overload of 'lerp' takes (float, float) // note: 'Real<*> lerp(Real<*> from, Real<*> to, Real<*> weight)' does not take 2 arguments
  cross(v3, v2); // error: no overload of 'cross' takes (float3, float2) // note: 'Real<3> cross(Real<3> a, Real<3> b)' cannot take 'float2' as argument 2
  max(v4, m); // error: no overload of 'max' takes (float4, float2x2) // note: 'Number<*> max(Number<*> a, Number<*> b)' cannot take 'float2x2' as argument 2
  asuint(d); // error: no overload of 'asuint' takes (double) // note: 'uint<*> asuint(Bits32<*> x)' cannot take 'double' as argument 1 // note: 'void asuint(double<*> x, out uint<*> low, out uint<*> high)' does not take 1 argument
  WaveActiveBitOr(i); // error: no overload of 'WaveActiveBitOr' takes (int) // note: 'Unsigned<*> WaveActiveBitOr(Unsigned<*> value)' cannot take 'int' as argument 1
  image.Sample(comparing, v2); // error: no overload of 'Sample' takes (SamplerComparisonState, float2) on 'Texture2D<float4>' // note: 'T Sample(SamplerState sampler, float<coordinates> location, Offset offset?, float minLevel?, out uint! status?)' cannot take 'SamplerComparisonState' as argument 1
  image.SampleLevel(plain, v2, v2); // error: no overload of 'SampleLevel' takes (SamplerState, float2, float2) on 'Texture2D<float4>' // note: 'T SampleLevel(SamplerState sampler, float<coordinates> location, float level, Offset offset?, out uint! status?)' cannot take 'float2' as argument 3
  image.GetDimensions(i); // error: no overload of 'GetDimensions' takes (int) on 'Texture2D<float4>' // note: 'void GetDimensions(out Sizes size)' does not take 1 argument // note: 'void GetDimensions(uint level, out Sizes size, out uint levels)' does not take 1 argument
  InterlockedAdd(canvas[at].x, 1); // error: no overload of 'InterlockedAdd' takes (float, literal int) // note: 'void InterlockedAdd(ref Atomic32 target, uint value, out Atomic32 original?)' cannot take 'float' as argument 1 // note: 'void InterlockedAdd(ref Atomic64 target, uint64_t value, out Atomic64 original?)' cannot take 'float' as argument 1
  CallShader(0, v2); // error: 'CallShader' needs a struct here, not 'float2'
  select(true, plain, comparing); // error: 'select' needs samplers of one type
}
