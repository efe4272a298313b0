// RUN: -T cs_6_0
// Must compile, as in DXC: a shared header tests Clang's version and a warning's name.
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);
#if defined(__clang__)
#if __has_warning("-Wconversion")
#define KNOWN 1
#endif
#endif
[numthreads(1, 1, 1)]
void main() { Out[0] = KNOWN; }
