// RUN: -T cs_6_7
#include "values.hlsli"

Texture2D image;
Texture2DMS<float4> samples;
RWTexture2D<float4> canvas;
RWTexture2DMS<float4> sampledCanvas;

[numthreads(1, 1, 1)]
void main() {
  const uint2 at = {1, 2};
  uint3 size;
  /*TexelAt*/ put(image[at]); // CHECK: i32 0, i32 1, i32 2, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad(
  /*TexelAt*/ canvas[at] = F4; // CHECK: i8 15)  ; TextureStore(
  /*TexelAtLevel*/ put(image.mips[3][at]); // CHECK: i32 3, i32 1, i32 2, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad(
  /*TexelAtSample*/ put(samples.sample[4][at]); // CHECK: i32 4, i32 1, i32 2, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad(
  /*TexelAtSample*/ sampledCanvas.sample[4][at] = F4; // CHECK: i8 15, i32 4)  ; TextureStoreSample(
  /*LoadLevel*/ put(image.Load(int3(at, 5), -1)); // CHECK: i32 5, i32 1, i32 2, i32 undef, i32 -1, i32 -1, i32 undef)  ; TextureLoad(
  /*LoadSample*/ put(samples.Load(at, 6)); // CHECK: i32 6, i32 1, i32 2, i32 undef,
  /*LoadRWSample*/ put(sampledCanvas.Load(at, 7)); // CHECK: i32 7, i32 1, i32 2, i32 undef,
  /*LoadTexel*/ put(canvas.Load(at + 1)); // CHECK: i32 undef, i32 2, i32 3, i32 undef,
  /*TextureSize*/ canvas.GetDimensions(size.x, size.y); put(size.xy); // CHECK: GetDimensions(
  /*LevelSize*/ image.GetDimensions(3, size.x, size.y, size.z); put(size); // CHECK: i32 3)  ; GetDimensions(
  /*MultisampledSize*/ samples.GetDimensions(size.x, size.y, size.z); put(size); // CHECK: i32 undef)  ; GetDimensions(
  /*GetSamplePosition*/ put(samples.GetSamplePosition(2)); // CHECK: i32 2)  ; Texture2DMSGetSamplePosition(
}
