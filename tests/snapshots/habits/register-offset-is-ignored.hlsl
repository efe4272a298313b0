// RUN: -T ps_6_0
// CHECK: float scale;
// CHECK: Offset:    0
// CHECK: T0             t1 
float scale : register(c0[0.6 + 0.6]);
Texture2D<float> image : register(t1[2]);
float main() : SV_Target { return image.Load(0) * scale; }
