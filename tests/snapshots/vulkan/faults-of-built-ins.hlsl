// RUN: -spirv -T cs_6_6 -D TYPES
// RUN: -spirv -T cs_6_6 -D ALIGNMENT
// RUN: -spirv -T cs_6_6 -D CLOCK
// RUN: -spirv -T cs_6_6 -D PRINTF
// RUN: -spirv -T cs_6_6 -D MODE
// RUN: -spirv -T cs_6_6 -D MODE_BY_ID
// RUN: -spirv -T cs_6_6 -fspv-target-env=vulkan1.1 -D NOT_CONSTANT
// RUN: -spirv -T cs_6_6 -D CONSTANT
// RUN: -spirv -T cs_6_6 -D POINTER
// RUN: -spirv -T cs_6_6 -D OPAQUE_WORDS

RWStructuredBuffer<uint> output;
struct Base { uint a; };
struct Other { uint b; };

#if TYPES
typedef vk::BufferPointer<Base, 3> Misaligned; // error(1): a buffer pointer needs a type that a buffer can hold, and an alignment that is a power of two
typedef vk::integral_constant<float, 1> Real; // error(1): 'integral_constant' needs an integer type, not 'float'
typedef vk::Literal<int> Plain; // error(1): 'Literal' needs an 'integral_constant'
[numthreads(1, 1, 1)] void main() {
  vk::BufferPointer<Base> base = vk::BufferPointer<Base>(0);
  vk::static_pointer_cast(base); // error(1): 'static_pointer_cast' needs the type to point to, as a template argument
  vk::static_pointer_cast<Other>(base); // error(1): 'static_pointer_cast' cannot turn 'BufferPointer<Base>' into 'BufferPointer<Other>'
}
#elif ALIGNMENT
[numthreads(1, 1, 1)] void main() { output[0] = vk::RawBufferLoad<uint>(0, 3); } // error(2): the alignment of 'vk::RawBufferLoad' must be a constant power of two
#elif CLOCK
[numthreads(1, 1, 1)] void main() { output[0] = (uint)vk::ReadClock(2); } // error(3): 'vk::ReadClock' takes vk::DeviceScope or vk::SubgroupScope
#elif PRINTF
[numthreads(1, 1, 1)] void main() { printf("%u", (Base)0); } // error(4): 'printf' cannot print a 'Base'
#elif MODE
[numthreads(1, 1, 1)] void main() { vk::ext_execution_mode(output[0]); } // error(5): 'vk::ext_execution_mode' needs a constant scalar here
#elif MODE_BY_ID
[numthreads(1, 1, 1)] void main() { vk::ext_execution_mode_id(39, 1u, 1u, 1u); } // error(6): 'vk::ext_execution_mode_id' needs -fspv-target-env=vulkan1.1 or later
#elif NOT_CONSTANT
[numthreads(1, 1, 1)] void main() { vk::ext_execution_mode_id(39, output[0], 1u, 1u); } // error(7): 'vk::ext_execution_mode_id' takes only constants and specialisation constants
#elif CONSTANT
[[vk::ext_instruction(43)]] uint constantOf(uint value);
[numthreads(1, 1, 1)] void main() { output[0] = constantOf(1); } // error(8): 'constantOf' declares a constant, so all its parameters need [[vk::ext_literal]]
#elif POINTER
typedef vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<uint, 7> >, uint> Pointer;
[[vk::ext_instruction(83)]] Pointer addressOf([[vk::ext_reference]] uint value);
[numthreads(1, 1, 1)] void main() { uint local = 1; addressOf(local); } // error(9): 'addressOf' gives a pointer, so its reference must be to memory; give the variable [[vk::ext_storage_class(7)]]
#elif OPAQUE_WORDS
struct Holder { vk::SpirvType<21, 4, 4> word; };
ByteAddressBuffer bytes;
RWStructuredBuffer<Holder> held;
[numthreads(1, 1, 1)] void main() { held[0] = bytes.Load<Holder>(0); } // error(10): a byte-address buffer cannot hold a 'SpirvType<21, 4, 4>'
#endif
