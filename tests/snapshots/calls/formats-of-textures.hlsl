// RUN: -T ps_6_6 -D SAMPLED_INTEGERS
// RUN: -T ps_6_6 -D RAW_FLOATS
// RUN: -T ps_6_6 -D GATHERED_DOUBLES
// RUN: -T ps_6_6 -D ATOMIC_VECTORS
SamplerState plain;
Texture2D image;
Texture2D<uint> words;
Texture2D<double> doubles;
RWBuffer<uint2> pairs;

void main() {

#if SAMPLED_INTEGERS
  words.Sample(plain, 0); // error(1): 'Sample' cannot sample a texture of 'uint' before shader model 6.7
#elif RAW_FLOATS
  image.GatherRaw(plain, 0); // error(2): 'GatherRaw' cannot read a texture of 'float4'
#elif GATHERED_DOUBLES
  doubles.Gather(plain, 0); // error(3): 'Gather' cannot read a texture of 64-bit values
#elif ATOMIC_VECTORS
  InterlockedAdd(pairs[0].x, 1); // error(4): an atomic operation needs a typed resource of scalars, and this one holds 'uint2'
#endif

}
