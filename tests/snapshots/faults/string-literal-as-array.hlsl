// RUN: -T cs_6_0 -E main -HV 2021
// Must compile and store 7: in a function that no entry point calls, a string literal deduces T[N].
RWStructuredBuffer<uint> result;
template <typename C, int Size> uint lengthOf(const C text[Size]) { return Size - 1; }
uint neverCalled(uint i) { return lengthOf("abz") + i; }
[numthreads(1, 1, 1)]
void main() { result[0] = 7; }
// CHECK: i32 0, i32 0, i32 7,
