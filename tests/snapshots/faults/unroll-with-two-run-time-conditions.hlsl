// RUN: -T cs_6_0
// Must compile, as in DXC: the condition has two run-time parts.
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);
[numthreads(1, 1, 1)]
void main() { int n = 0, a = In[0], b = In[1]; [unroll] for (int i = 0; i < a && n < b; ++i) n += In[i]; Out[0] = n; }
// CHECK: phi
