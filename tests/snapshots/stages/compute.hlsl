// RUN: -T cs_6_6
// SHOW: interface
struct Particle { float3 position; uint age; };
struct Step { float seconds; uint count; };

ConstantBuffer<Step> step_ : register(b0, space1);
ByteAddressBuffer forces;
RWStructuredBuffer<Particle> particles;
AppendStructuredBuffer<uint> expired;
RWTexture3D<float> density;
groupshared uint alive;

[numthreads(8, 4, 2)] [wavesize(32)]
void main(uint3 thread : SV_DispatchThreadID, uint index : SV_GroupIndex) {
  particles[thread.x].position += forces.Load<float3>(index * 12) * step_.seconds;
  InterlockedAdd(alive, WaveActiveCountBits(thread.x < step_.count));
  GroupMemoryBarrierWithGroupSync();
  density[thread] = alive;
  expired.Append(index);
}

//=== -T cs_6_6
// Note: shader requires additional functionality:
//       Wave level operations
// Pipeline Runtime Information:
// Compute Shader
// NumThreads=(8,4,2)
// WaveSize=32
// EntryFunctionName: main
// Buffer Definitions:
// cbuffer step_
// {
//   struct step_
//   {
//       struct struct.Step
//       {
//           float seconds;                            ; Offset:    0
//           uint count;                               ; Offset:    4
//       } step_;                                      ; Offset:    0
//   } step_;                                          ; Offset:    0 Size:     8
// }
// Resource bind info for particles
// {
//   struct struct.Particle
//   {
//       float3 position;                              ; Offset:    0
//       uint age;                                     ; Offset:   12
//   } $Element;                                       ; Offset:    0 Size:    16
// }
// Resource bind info for expired
// {
//   uint $Element;                                    ; Offset:    0 Size:     4
// }
// Resource Bindings:
// step_                             cbuffer      NA          NA     CB0     cb0,space1     1
// forces                            texture    byte         r/o      T0             t0     1
// particles                             UAV  struct         r/w      U0             u0     1
// expired                               UAV  struct     r/w+cnt      U1             u1     1
// density                               UAV     f32          3d      U2             u2     1
