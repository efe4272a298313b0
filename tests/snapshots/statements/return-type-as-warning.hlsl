// RUN: -T ps_6_0
// RUN: -T ps_6_0 -Wno-error=return-type
struct Pair { float a[2]; };
Pair bare(bool early) {
  if (early)
    return; // error(1): 'bare' must return a value // warning(2): 'bare' must return a value
  Pair pair = {1, 2};
  return pair;
}
static float total;
void valued() { return total += 3; } // error(1): 'valued' is void, and cannot return a value // warning(2): 'valued' is void, and cannot return a value
float open(float x) {
  if (x > 0)
    return x;
} // error(1): 'open' may end without returning a value // warning(2): 'open' may end without returning a value
float main(float x : X) : SV_Target { valued(); return bare(x > 1).a[1] + open(x) + total; }
