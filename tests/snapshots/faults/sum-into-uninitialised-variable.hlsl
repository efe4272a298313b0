// RUN: -T cs_6_6
// Unrolling shows that the sum starts from nothing.
RWStructuredBuffer<float> Out; StructuredBuffer<float> In;
[numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID) { float sum; for (int k = 0; k < 4; k++) sum += In[id * 4 + k]; Out[id] = sum; } // error: this reads an uninitialized value [Instr.NoReadingUninitialized]
