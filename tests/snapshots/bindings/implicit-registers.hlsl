// RUN: -T cs_6_0
// RUN: -T cs_6_0 -flegacy-resource-reservation
// RUN: -T cs_6_0 -auto-binding-space 3
// SHOW: interface
// As in DXC, only resources that are used get registers, each in the first gap that fits it.
Buffer<float> unusedPlaced : register(t0);
Buffer<float> unused;
Buffer<float> placed : register(t2);
Buffer<float> three[3];
Buffer<float> single;
RWBuffer<float> output;

[numthreads(1, 1, 1)]
void main() { output[0] = single[0] + three[1][0] + placed[0]; }

//=== -T cs_6_0
// Pipeline Runtime Information:
// Compute Shader
// NumThreads=(1,1,1)
// EntryFunctionName: main
// Resource Bindings:
// placed                            texture     f32         buf      T0             t2     1
// three                             texture     f32         buf      T1             t3     3
// single                            texture     f32         buf      T2             t0     1
// output                                UAV     f32         buf      U0             u0     1

//=== -T cs_6_0 -flegacy-resource-reservation
// Pipeline Runtime Information:
// Compute Shader
// NumThreads=(1,1,1)
// EntryFunctionName: main
// Resource Bindings:
// placed                            texture     f32         buf      T0             t2     1
// three                             texture     f32         buf      T1             t3     3
// single                            texture     f32         buf      T2             t1     1
// output                                UAV     f32         buf      U0             u0     1

//=== -T cs_6_0 -auto-binding-space 3
// Pipeline Runtime Information:
// Compute Shader
// NumThreads=(1,1,1)
// EntryFunctionName: main
// Resource Bindings:
// placed                            texture     f32         buf      T0             t2     1
// three                             texture     f32         buf      T1      t0,space3     3
// single                            texture     f32         buf      T2      t3,space3     1
// output                                UAV     f32         buf      U0      u0,space3     1
