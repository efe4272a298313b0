// RUN: -T ps_6_1 -Od
// DXIL takes only a constant vertex, so all three are read, and one is chosen.
float main(nointerpolation float a : A, float3 w : SV_Barycentrics) : SV_Target { float r = 0; for (int c = 0; c < 3; ++c) r += GetAttributeAtVertex(a, c) * w[c]; return r; }
// CHECK: i8 0, i8 0)
// CHECK: i8 0, i8 1)
// CHECK: i8 0, i8 2)
