// RUN: -T ps_6_0 -Od
// CHECK-NOT: unused
// CHECK: T0             t0
// As in DXC, `unused` must get no register, so that `used` is at t0.
Texture2D unused, used;
float main() : SV_Target { static const float weight = 0; return unused.Load(0).x * weight + used.Load(0).x; }
