// RUN: -spirv -fspv-target-env=vulkan1.3 -T cs_6_6

struct Base { uint first; };
struct Derived : Base { float second; };
typedef vk::BufferPointer<Derived> BufferPointer;
struct Constants { uint64_t address; };
[[vk::push_constant]] Constants constants;
[[vk::constant_id(3)]] const uint width = 8;
[[vk::ext_instruction(13, "GLSL.std.450")]] float sine(float angle);
RWStructuredBuffer<uint64_t> output;

// CHECK: OpMemoryModel PhysicalStorageBuffer64
[[vk::ext_extension("SPV_KHR_subgroup_uniform_control_flow")]]
[numthreads(1, 1, 1)] void main() {
  /*ExecutionMode*/ vk::ext_execution_mode(4421); // CHECK: SubgroupUniformControlFlowKHR
  /*ExecutionModeId*/ vk::ext_execution_mode_id(38, width, 1u, 1u); // CHECK: LocalSizeId %width
  printf("\"%u\"\n", width); // CHECK: OpString "\"%u\"
  // CHECK: %width SpecId 3
  BufferPointer derived = /*PointerAt*/ (BufferPointer)constants.address; // CHECK: OpConvertUToPtr
  /*Pointee*/ derived.Get().second = 2; // CHECK: %float_2 Aligned 4
  /*PointerToBase*/ vk::static_pointer_cast<Base>(derived).Get().first = 5; // CHECK: %uint_5 Aligned 4
  /*ReinterpretPointer*/ vk::reinterpret_pointer_cast<float, 16>(derived).Get() = 3; // CHECK: %float_3 Aligned 16
  output[0] = /*AddressOf*/ (uint64_t)derived; // CHECK: OpStore
  const float angle = /*LoadAtAddress*/ vk::RawBufferLoad<float>(constants.address, 8); // CHECK: Aligned 8
  /*StoreAtAddress*/ vk::RawBufferStore<float>(constants.address, sine(angle)); // CHECK: Sin
  output[1] = /*ReadClock*/ vk::ReadClock(vk::SubgroupScope); // CHECK: OpReadClockKHR
}
