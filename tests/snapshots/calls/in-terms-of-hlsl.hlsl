// RUN: -T cs_6_0 -E heap
// RUN: -T cs_6_0 -E stage
// RUN: -T cs_6_0 -E model
RWStructuredBuffer<float> output;
#define SLOPE(x) ddx(x)

[numthreads(1, 1, 1)] void heap() {
  Buffer<float> input = ResourceDescriptorHeap[0];
  output[0] = input[0]; // error(1): indexing ResourceDescriptorHeap or SamplerDescriptorHeap needs shader model 6.6 [Sm.Opcode]
}
[numthreads(4, 1, 1)] void stage() { output[0] = SLOPE(output[1]); } // error(2): 'ddx' takes derivatives, for which a compute shader needs shader model 6.6 [Sm.OpcodeInInvalidFunction]
[numthreads(1, 1, 1)] void model() { output[0] = dot4add_u8packed(output[1], 2, 3); } // error(3): 'dot4add_u8packed' needs shader model 6.4 [Sm.Opcode]
