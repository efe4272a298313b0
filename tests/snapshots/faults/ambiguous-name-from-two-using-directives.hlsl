// RUN: -T cs_6_0
// Must give a located error: two namespaces supply K.
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);
namespace a { static const int K = 1; } namespace b { static const int K = 2; } // note: one is declared here // note: one is declared here
using namespace a; using namespace b;
[numthreads(1, 1, 1)]
void main() { Out[0] = K; } // error: more than one namespace supplies 'K'; write which is meant
