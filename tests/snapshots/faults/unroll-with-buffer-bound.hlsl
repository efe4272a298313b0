// RUN: -T cs_6_0
// Must compile, as in DXC: the bound is not known.
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);
[numthreads(1, 1, 1)]
void main() { int n = 0; [unroll] for (int i = 0; i < In[0]; ++i) n += In[i]; Out[0] = n; }
// CHECK: phi
