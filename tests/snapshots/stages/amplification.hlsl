// RUN: -T as_6_5
// SHOW: interface
struct Payload { uint meshlets[32]; };
groupshared Payload visible;
StructuredBuffer<uint> order;

[numthreads(32, 1, 1)]
void main(uint index : SV_GroupIndex) {
  visible.meshlets[index] = order[index];
  DispatchMesh(32, 1, 1, visible); // CHECK: %struct.Payload addrspace(3)*
}

//=== -T as_6_5
// Pipeline Runtime Information:
// Amplification Shader
// NumThreads=(32,1,1)
// EntryFunctionName: main
// Buffer Definitions:
// Resource bind info for order
// {
//   uint $Element;                                    ; Offset:    0 Size:     4
// }
// Resource Bindings:
// order                             texture  struct         r/o      T0             t0     1
