// RUN: -T cs_6_0
// RUN: -T cs_6_0 -spirv
// Two branches read `scale`, so it is read once before them.

cbuffer Constants { uint4 flags; uint scale; };
RWBuffer<uint> output;

[numthreads(1, 1, 1)] void main() {
  if (flags.x) output[0] = scale;
  if (flags.y) output[1] = scale;
}

// CHECK(1): , i32 1)  ; CBufferLoadLegacy
// CHECK(1): br i1
// CHECK-NOT(1): ; CBufferLoadLegacy
// CHECK(2): %Constants %uint_1
// CHECK(2): OpBranchConditional
// CHECK-NOT(2): %Constants %uint_1
