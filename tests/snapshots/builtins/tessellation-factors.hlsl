// RUN: -T hs_6_2
// With integer partitioning, factors are rounded up. Each check is of the inside factor before that.
#include "values.hlsli"

struct Point { float weight : WEIGHT; };

void constants(InputPatch<Point, 3> patch, out float factors[2] : SV_TessFactor) {
  const float3 sides3 = {2, 4, 9};
  const float4 sides4 = {2, 4, 8, 14};
  float3 edges3;
  float4 edges4;
  float rounded, inside;
  float2 rounded2, inside2;
  /*ControlPointAt*/ put(patch[2].weight); // CHECK: loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 2)
  /*TriFactorsAvg*/ ProcessTriTessFactorsAvg(sides3, 1, edges3, rounded, inside); put(inside); // CHECK: float 5.000000e+00, float undef
  /*TriFactorsMax*/ ProcessTriTessFactorsMax(sides3, 1, edges3, rounded, inside); put(inside); // CHECK: float 9.000000e+00, float undef
  /*TriFactorsMin*/ ProcessTriTessFactorsMin(sides3, 1, edges3, rounded, inside); put(inside); // CHECK: float 2.000000e+00, float undef
  /*QuadFactorsAvg*/ ProcessQuadTessFactorsAvg(sides4, 1, edges4, rounded2, inside2); put(inside2); // CHECK: float 7.000000e+00, float 7.000000e+00
  /*QuadFactorsMax*/ ProcessQuadTessFactorsMax(sides4, 1, edges4, rounded2, inside2); put(inside2); // CHECK: float 1.400000e+01, float 1.400000e+01
  /*QuadFactorsMin*/ ProcessQuadTessFactorsMin(sides4, 1, edges4, rounded2, inside2); put(inside2); // CHECK: float 2.000000e+00, float 2.000000e+00
  /*Quad2DFactorsAvg*/ Process2DQuadTessFactorsAvg(sides4, 1, edges4, rounded2, inside2); put(inside2); // CHECK: float 3.000000e+00, float 1.100000e+01
  /*Quad2DFactorsMax*/ Process2DQuadTessFactorsMax(sides4, 1, edges4, rounded2, inside2); put(inside2); // CHECK: float 4.000000e+00, float 1.400000e+01
  /*Quad2DFactorsMin*/ Process2DQuadTessFactorsMin(sides4, 1, edges4, rounded2, inside2); put(inside2); // CHECK: float 2.000000e+00, float 8.000000e+00
  /*IsolineFactors*/ ProcessIsolineTessFactors(F, F, factors[0], factors[1]); // CHECK: Round_pi(
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Point main(InputPatch<Point, 3> patch) { return patch[0]; }
