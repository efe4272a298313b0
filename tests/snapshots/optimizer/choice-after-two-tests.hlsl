// RUN: -T ps_6_0
// Each value has one phi. To go straight from the first test to the second arm would need a flag, and a phi more.

Texture2D<float> left, right;
cbuffer Frame { uint isStereo; };
cbuffer Pass { uint eye; };

float main(int3 at : AT) : SV_Target { return 2 * (isStereo && eye == 1 ? right.Load(at) : left.Load(at)); }

// CHECK: = phi i1
// CHECK: = phi float
// CHECK-NOT: = phi
