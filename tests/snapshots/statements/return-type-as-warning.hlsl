// RUN: -T ps_6_0
// RUN: -T ps_6_0 -Wno-error=return-type
struct Pair { float a[2]; };
Pair bare(bool early) {
  if (early)
    return;
  Pair pair = {1, 2};
  return pair;
}
static float total;
void valued() { return total += 3; }
float open(float x) {
  if (x > 0)
    return x;
}
float main(float x : X) : SV_Target { valued(); return bare(x > 1).a[1] + open(x) + total; }
