// RUN: -T ps_6_8
#include "values.hlsli"

Texture2D image;
Texture2D<float> depths;
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback;
SamplerState plain;
SamplerComparisonState comparing;

void main() {
  const int2 offset = {1, -2};
  /*Sample*/ put(image.Sample(plain, F2, offset)); // CHECK: i32 1, i32 -2, i32 undef, float undef)  ; Sample(
  /*SampleBias*/ put(image.SampleBias(plain, F2, 2)); // CHECK: float 2.000000e+00, float undef)  ; SampleBias(
  /*SampleLevel*/ put(image.SampleLevel(plain, F2, 3)); // CHECK: float 3.000000e+00)  ; SampleLevel(
  /*SampleGrad*/ put(image.SampleGrad(plain, F2, F2, F2)); // CHECK: SampleGrad(
  /*SampleCmp*/ put(depths.SampleCmp(comparing, F2, 4)); // CHECK: float 4.000000e+00, float undef)  ; SampleCmp(
  /*SampleCmpBias*/ put(depths.SampleCmpBias(comparing, F2, F, 5)); // CHECK: float 5.000000e+00, float undef)  ; SampleCmpBias(
  /*SampleCmpGrad*/ put(depths.SampleCmpGrad(comparing, F2, F, F2, F2)); // CHECK: SampleCmpGrad(
  /*SampleCmpLevel*/ put(depths.SampleCmpLevel(comparing, F2, F, 6)); // CHECK: float 6.000000e+00)  ; SampleCmpLevel(
  /*SampleCmpLevelZero*/ put(depths.SampleCmpLevelZero(comparing, F2, 7)); // CHECK: float 7.000000e+00)  ; SampleCmpLevelZero(
  /*LevelOfDetail*/ put(image.CalculateLevelOfDetail(plain, F2)); // CHECK: i1 true)  ; CalculateLOD(
  /*LevelOfDetailUnclamped*/ put(image.CalculateLevelOfDetailUnclamped(plain, F2)); // CHECK: i1 false)  ; CalculateLOD(
  /*WriteFeedback*/ feedback.WriteSamplerFeedback(image, plain, F2); // CHECK: WriteSamplerFeedback(
  /*WriteFeedbackBias*/ feedback.WriteSamplerFeedbackBias(image, plain, F2, F); // CHECK: WriteSamplerFeedbackBias(
  /*WriteFeedbackGrad*/ feedback.WriteSamplerFeedbackGrad(image, plain, F2, F2, F2); // CHECK: WriteSamplerFeedbackGrad(
  /*WriteFeedbackLevel*/ feedback.WriteSamplerFeedbackLevel(image, plain, F2, F); // CHECK: WriteSamplerFeedbackLevel(
}
