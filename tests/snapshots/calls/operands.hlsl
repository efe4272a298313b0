// RUN: -T ps_6_9 -E oddSum
// RUN: -T ps_6_9 -E localAtomic
// RUN: -T ps_6_9 -E micromaps
// RUN: -T ps_6_9 -E integerInput
// RUN: -T ps_6_9 -E changedInput
// RUN: -T ps_6_9 -E undefined
RaytracingAccelerationStructure scene;
void declared();

uint3 oddSum(uint3 a : A) : SV_Target { return AddUint64(a, a); } // error(1): 'AddUint64' takes uint2 or uint4 operands
void localAtomic(uint a : A) { InterlockedAdd(a, 1); } // error(2): the destination of an atomic operation must be in groupshared memory, a node record or a UAV
void micromaps() {
  RayQuery<0> query;
  query.TraceRayInline(scene, RAY_FLAG_FORCE_OMM_2_STATE, 1, (RayDesc)0); // error(3): RAY_FLAG_FORCE_OMM_2_STATE needs a RayQuery with RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS
}
void integerInput(int a : A) { EvaluateAttributeCentroid(a); } // error(4): 'EvaluateAttributeCentroid' needs a floating-point input
float changedInput(float a : A) : SV_Target {
  if (a > 0)
    a = 1;
  return EvaluateAttributeCentroid(a); // error(5): 'EvaluateAttributeCentroid' needs an input of the shader, as it was received
}
void undefined() { declared(); } // error(6): 'declared' is declared, but never defined
