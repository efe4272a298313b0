// RUN: -T lib_6_6
SamplerState plain;
SamplerComparisonState comparing;
Texture2D image;
RWTexture2D<float2> canvas;
void f(int i, float x, double d, float2 v2, float3 v3, float4 v4, float2x2 m, uint2 at) {
  lerp(x, x); // error: no overload of 'lerp' takes (float, float) // note: 'floatN lerp(floatN from, floatN to, floatN weight)' does not take 2 arguments
  cross(v3, v2); // error: no overload of 'cross' takes (float3, float2) // note: 'float3 cross(float3 a, float3 b)' cannot take 'float2' as argument 2
  max(v4, m); // error: no overload of 'max' takes (float4, float2x2) // note: 'T max(T a, T b)' cannot take 'float2x2' as argument 2; T is a scalar, vector or matrix of numbers
  asuint(d); // error: no overload of 'asuint' takes (double) // note: 'uintN asuint(T x)' cannot take 'double' as argument 1; T is a scalar, vector or matrix of float, int or uint // note: 'void asuint(doubleN x, out uintN low, out uintN high)' does not take 1 argument
  WaveActiveBitOr(i); // error: no overload of 'WaveActiveBitOr' takes (int) // note: 'T WaveActiveBitOr(T value)' cannot take 'int' as argument 1; T is a scalar, vector or matrix of uint or uint64_t
  image.Sample(comparing, v2); // error: no overload of 'Sample' takes (SamplerComparisonState, float2) on 'Texture2D<float4>' // note: 'float4 Sample(SamplerState sampler, float2 location, [int2 offset], [float minLevel], [out uint status])' cannot take 'SamplerComparisonState' as argument 1
  image.SampleLevel(plain, v2, v2); // error: no overload of 'SampleLevel' takes (SamplerState, float2, float2) on 'Texture2D<float4>' // note: 'float4 SampleLevel(SamplerState sampler, float2 location, float level, [int2 offset], [out uint status])' cannot take 'float2' as argument 3
  image.GetDimensions(i); // error: no overload of 'GetDimensions' takes (int) on 'Texture2D<float4>' // note: 'void GetDimensions(out uint width, out uint height)' does not take 1 argument // note: 'void GetDimensions(uint level, out uint width, out uint height, out uint levels)' does not take 1 argument
  InterlockedAdd(canvas[at].x, 1); // error: no overload of 'InterlockedAdd' takes (float, literal int) // note: 'void InterlockedAdd(inout int target, uint value, [out int original])' cannot take 'float' as argument 1 // note: 'void InterlockedAdd(inout int64_t target, uint64_t value, [out int64_t original])' cannot take 'float' as argument 1
  CallShader(0, v2); // error: 'CallShader' needs a struct here, not 'float2'
  select(true, plain, comparing); // error: 'select' needs samplers of one type
}
