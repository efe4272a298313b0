// RUN: -spirv -T cs_6_0 -Zi
// RUN: -spirv -T cs_6_0 -fspv-debug=vulkan-with-source
// RUN: -spirv -T cs_6_0 -fspv-debug=vulkan-with-source -Od

RWBuffer<uint> output;
uint twice(uint value) { return value << 1; }
[numthreads(1, 1, 1)] void main() {
  for (uint i = 0; i < output[0]; ++i)
    output[i] = twice(i);
}

// CHECK(2,3): "NonSemantic.Shader.DebugInfo.100"
// CHECK: uint twice(uint value)
// CHECK(2,3): OpString "debugging.hlsl"
// CHECK(2,3): OpString "twice"
// CHECK(2,3): OpString "value"
// CHECK: OpLabel
// CHECK(1): OpLine
// CHECK: OpShiftLeftLogical
