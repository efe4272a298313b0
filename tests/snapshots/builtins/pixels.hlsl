// RUN: -T ps_6_6
#include "values.hlsli"

void main(float smooth : SMOOTH, nointerpolation float flat : FLAT) {
  /*Ddx*/ put(ddx(F)); // CHECK: DerivCoarseX(
  /*DdxCoarse*/ put(ddx_coarse(F)); // CHECK: DerivCoarseX(
  /*DdxFine*/ put(ddx_fine(F)); // CHECK: DerivFineX(
  /*Ddy*/ put(ddy(F)); // CHECK: DerivCoarseY(
  /*DdyCoarse*/ put(ddy_coarse(F)); // CHECK: DerivCoarseY(
  /*DdyFine*/ put(ddy_fine(F)); // CHECK: DerivFineY(
  /*Fwidth*/ put(fwidth(F)); // CHECK: FAbs(
  /*Clip*/ clip(F); // CHECK: Discard(
  /*IsHelperLane*/ put(IsHelperLane()); // CHECK: IsHelperLane(
  /*GetRenderTargetSampleCount*/ put(GetRenderTargetSampleCount()); // CHECK: RenderTargetGetSampleCount(
  /*GetRenderTargetSamplePosition*/ put(GetRenderTargetSamplePosition(I)); // CHECK: RenderTargetGetSamplePosition(
  /*EvaluateAttributeAtSample*/ put(EvaluateAttributeAtSample(smooth, 3)); // CHECK: i32 3)  ; EvalSampleIndex(
  /*EvaluateAttributeCentroid*/ put(EvaluateAttributeCentroid(smooth)); // CHECK: EvalCentroid(
  /*EvaluateAttributeSnapped*/ put(EvaluateAttributeSnapped(smooth, int2(4, -5))); // CHECK: i32 4, i32 -5)  ; EvalSnapped(
  /*GetAttributeAtVertex*/ put(GetAttributeAtVertex(flat, 2)); // CHECK: i8 2)  ; AttributeAtVertex(
}
