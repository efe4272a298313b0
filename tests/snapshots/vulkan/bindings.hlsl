// RUN: -spirv -T cs_6_6
// RUN: -spirv -T cs_6_6 -fvk-t-shift 10 1 -fvk-u-shift 20 all -fvk-bind-globals 9 3

[[vk::binding(5, 2)]] Buffer<uint> given : register(t1);
Buffer<uint> registered : register(t2, space1);
RWStructuredBuffer<uint> counted : register(u0);
Buffer<uint> unused;
Buffer<uint> implicit;
uint global;

[numthreads(1, 1, 1)] void main() { counted[counted.IncrementCounter()] = given[0] + registered[0] + implicit[0] + global; }

// CHECK-NOT: unused
// CHECK: %given DescriptorSet 2
// CHECK: %given Binding 5
// CHECK: %registered DescriptorSet 1
// CHECK(1): %registered Binding 2
// CHECK(2): %registered Binding 12
// CHECK(1): %implicit Binding 2
// CHECK(1): %_Globals Binding 3
// CHECK(2): %_Globals DescriptorSet 3
// CHECK(2): %_Globals Binding 9
// CHECK(1): %counter_var_counted Binding 4
// CHECK(1): %counted Binding 0
// CHECK(2): %counted Binding 20
