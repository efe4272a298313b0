// RUN: -T ps_6_6 -E newerBarrier
// RUN: -T ps_6_6 -E newerQuery
// RUN: -T ps_6_6 -E newerSampler
// RUN: -T ps_6_6 -E otherStage
// RUN: -T ps_6_6 -E tessellation
// RUN: -T ps_6_6 -E library
// RUN: -T ps_6_9 -E rays
SamplerComparisonState comparing;
Texture2D image;
struct Parameter { int a; };

void newerBarrier() { Barrier(UAV_MEMORY, DEVICE_SCOPE); } // error(1): 'Barrier' needs shader model 6.8 or later
void newerQuery() { RayQuery<0, 1> query; } // error(2): a RayQuery with query flags needs shader model 6.9 or later
void newerSampler() { image.CalculateLevelOfDetail(comparing, 0); } // error(3): 'CalculateLevelOfDetail' takes a SamplerComparisonState only from shader model 6.8 on
void otherStage() { SetMeshOutputCounts(1, 1); } // error(4): SetMeshOutputCounts is not allowed in a pixel shader [Sm.Opcode]
void tessellation(float x : X) { ProcessIsolineTessFactors(1, 1, x, x); } // error(5): 'ProcessIsolineTessFactors' is only available in a hull shader
void library(Parameter p : P) { CallShader(0, p); } // error(6): 'CallShader' is only available in libraries
void rays() { dx::MaybeReorderThread(1, 1); } // error(7): 'dx::MaybeReorderThread' is not available in this kind of shader
