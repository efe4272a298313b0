StructuredBuffer<float> In : register(t0);
RWStructuredBuffer<float> Out : register(u0);

[numthreads(4, 1, 1)]
void main(uint thread : SV_DispatchThreadID) {
  Out[thread] = In[thread] * 2;
}
