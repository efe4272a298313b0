// RUN: -T cs_6_0 -E main -WX
// Must compile and store 6: DXC lets a const struct be passed as inout to a method (not to a free function), and the write is seen.
RWStructuredBuffer<uint> result;
struct Counter { uint n; };
Counter start(uint n) { Counter c; c.n = n; return c; }
struct Ops { static void bump(inout Counter c) { c.n += 1; } };
[numthreads(1, 1, 1)]
void main() {
  const Counter c = start(5);
  Ops::bump(c);
  result[0] = c.n;
}
