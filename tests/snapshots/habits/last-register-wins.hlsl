// RUN: -T ps_6_0
// CHECK: t5,space2
Texture2D<float> image : register(ps, t1) : register(vs, t5) : register(space2);
float main() : SV_Target { return image.Load(0); }
