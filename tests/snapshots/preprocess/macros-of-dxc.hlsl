// RUN: -T ms_6_6 -HV 2018 -P
// Shaders choose their code by these.
compiler __hlsl_dx_compiler __DXC_VERSION_MAJOR __DXC_VERSION_MINOR; // CHECK: compiler 1 1 9;
language __HLSL_VERSION; // CHECK: language 2018;
model __SHADER_TARGET_MAJOR __SHADER_TARGET_MINOR; // CHECK: model 6 6;
stage __SHADER_TARGET_STAGE __SHADER_STAGE_MESH; // CHECK: stage 13 13;
