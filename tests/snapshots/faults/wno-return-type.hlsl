// RUN: -T ps_6_0 -E main -Wno-return-type
// Must compile: falling off the end is a warning that is an error by default, and -Wno-return-type turns it off.
float pick(uint k) {
  switch (k & 1) {
  case 0: return 0.25;
  case 1: return 0.75;
  }
}
float main(nointerpolation uint k : K) : SV_Target { return pick(k); }
