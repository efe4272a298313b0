// RUN: -T cs_6_0 -WX -Wno-unused
// Must compile as in DXC: -Wno-unused covers unused-value.
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);
[numthreads(1, 1, 1)]
void main() { int v = In[0]; v + 1; Out[0] = v; }
