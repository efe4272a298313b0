// RUN: -T ps_6_7
// The operand after the two offsets is the channel. Four offsets make four gathers.
#include "values.hlsli"

Texture2D image;
Texture2D<uint> words;
SamplerState plain;
SamplerComparisonState comparing;

void main() {
  /*Gather*/ put(image.Gather(plain, F2)); // CHECK: i32 0, i32 0, i32 0)  ; TextureGather(
  /*GatherRed*/ put(image.GatherRed(plain, F2, 5)); // CHECK: i32 5, i32 5, i32 0)  ; TextureGather(
  /*GatherGreen*/ put(image.GatherGreen(plain, F2)); // CHECK: i32 1)  ; TextureGather(
  /*GatherBlue*/ put(image.GatherBlue(plain, F2)); // CHECK: i32 2)  ; TextureGather(
  /*GatherAlpha*/ put(image.GatherAlpha(plain, F2)); // CHECK: i32 3)  ; TextureGather(
  /*GatherCmp*/ put(image.GatherCmp(comparing, F2, 1)); // CHECK: i32 0, float 1.000000e+00)  ; TextureGatherCmp(
  /*GatherCmpRed*/ put(image.GatherCmpRed(comparing, F2, 2)); // CHECK: i32 0, float 2.000000e+00)  ; TextureGatherCmp(
  /*GatherCmpGreen*/ put(image.GatherCmpGreen(comparing, F2, 2)); // CHECK: i32 1, float 2.000000e+00)  ; TextureGatherCmp(
  /*GatherCmpBlue*/ put(image.GatherCmpBlue(comparing, F2, 2)); // CHECK: i32 2, float 2.000000e+00)  ; TextureGatherCmp(
  /*GatherCmpAlpha*/ put(image.GatherCmpAlpha(comparing, F2, 2)); // CHECK: i32 3, float 2.000000e+00)  ; TextureGatherCmp(
  /*GatherRaw*/ put(words.GatherRaw(plain, F2)); // CHECK: TextureGatherRaw(

  /*GatherRedApart*/ put(image.GatherRed(plain, F2, 1, 2, 3, 4)); // CHECK: i32 4, i32 4, i32 0)  ; TextureGather(
  /*GatherGreenApart*/ put(image.GatherGreen(plain, F2, 1, 2, 3, 4)); // CHECK: i32 4, i32 4, i32 1)  ; TextureGather(
  /*GatherBlueApart*/ put(image.GatherBlue(plain, F2, 1, 2, 3, 4)); // CHECK: i32 4, i32 4, i32 2)  ; TextureGather(
  /*GatherAlphaApart*/ put(image.GatherAlpha(plain, F2, 1, 2, 3, 4)); // CHECK: i32 4, i32 4, i32 3)  ; TextureGather(
  /*GatherCmpRedApart*/ put(image.GatherCmpRed(comparing, F2, F, 1, 2, 3, 4)); // CHECK: i32 4, i32 4, i32 0, float
  /*GatherCmpGreenApart*/ put(image.GatherCmpGreen(comparing, F2, F, 1, 2, 3, 4)); // CHECK: i32 4, i32 4, i32 1, float
  /*GatherCmpBlueApart*/ put(image.GatherCmpBlue(comparing, F2, F, 1, 2, 3, 4)); // CHECK: i32 4, i32 4, i32 2, float
  /*GatherCmpAlphaApart*/ put(image.GatherCmpAlpha(comparing, F2, F, 1, 2, 3, 4)); // CHECK: i32 4, i32 4, i32 3, float
}
