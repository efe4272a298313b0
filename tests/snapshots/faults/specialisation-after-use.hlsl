// RUN: -T cs_6_0
// Must give a located error, as DXC does: a function is specialised after its first use.
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);
template<typename T> int f(T v) { return 1; } int use() { return f(In[0]); } template<> int f<int>(int v) { return 2; } // error: 'f' is specialised after it was defined or used
[numthreads(1, 1, 1)]
void main() { Out[0] = use(); }
