// RUN: -T ps_6_0
// CHECK: Resource Bindings
// CHECK: ; from
// CHECK: ; to
// A blend that takes all of one side keeps the other side's resource bound.
Texture2D<float> from, to;
float main(int3 at : AT) : SV_Target { return lerp(from.Load(at), to.Load(at), 1); }
