// RUN: -T cs_6_0
// Must equal DXC: a method writes to a const object.
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);
struct S { int v; void set() { v = 9; } };
[numthreads(1, 1, 1)]
void main() { const S s = {In[0]}; s.set(); Out[0] = s.v; }
