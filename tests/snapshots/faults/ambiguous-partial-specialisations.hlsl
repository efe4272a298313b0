// RUN: -T cs_6_0
// Must give a located error: two specialisations fit equally.
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);
template<int A, int B> struct S { static const int v = 0; }; template<int B> struct S<1, B> { static const int v = 1; }; template<int A> struct S<A, 1> { static const int v = 2; }; // note: this one fits // note: this one fits
[numthreads(1, 1, 1)]
void main() { Out[0] = S<1, 1>::v; } // error: no one specialisation fits 'S<1, 1>' best
