// RUN: -spirv -T cs_6_6 -D SUBJECTS
// RUN: -spirv -T cs_6_6 -D FORMAT
// RUN: -spirv -T cs_6_6 -D OVERLAP
// RUN: -spirv -T cs_6_6 -D ALIGNMENT
// RUN: -spirv -T ps_6_6 -D LONE_SAMPLER
// RUN: -spirv -T cs_6_6 -D DEFAULT
// RUN: -spirv -T cs_6_6 -fvk-bind-register u1 0 0 0 -D UNBOUND
// RUN: -spirv -T cs_6_6 -fvk-use-dx-layout -D LAST_ROW

RWStructuredBuffer<uint> output : register(u0); // error(7): with -fvk-bind-register, 'output' needs a register that the option names

#if SUBJECTS
[[vk::counter_binding(1)]] Buffer<uint> counted; // error(1): 'vk::counter_binding' applies only to a structured buffer that can be written
[[vk::combinedImageSampler]] Buffer<uint> combined; // error(1): 'vk::combinedImageSampler' applies only to a texture or a sampler
[[vk::image_format("r32f")]] ByteAddressBuffer formatted; // error(1): 'vk::image_format' applies only to a texture or a typed buffer
[[vk::input_attachment_index(0)]] Texture2D attached; // error(1): 'vk::input_attachment_index' applies only to a subpass input
[[vk::push_constant]] float pushed; // error(1): 'vk::push_constant' applies only to a struct or a ConstantBuffer that is not static
[[vk::constant_id(0)]] const float2 specialised = 1; // error(1): 'vk::constant_id' applies only to a scalar that has a value and is not static
[[vk::binding(0)]] void bound() {} // error(1): 'binding' applies only to a global variable or a buffer
[[vk::location(0)]] static float located; // error(1): 'location' applies only to a function, a parameter or a field
[[vk::ext_type_def(0, 21)]] void defineType(); // error(1): 'vk::ext_type_def' is not supported; use 'vk::SpirvType' or 'vk::SpirvOpaqueType'
[numthreads(1, 1, 1)] void main() {}
#elif FORMAT
[[vk::image_format("rgba9")]] RWBuffer<float> texels; // error(2): 'rgba9' is no image format for texels of 'float'
[numthreads(1, 1, 1)] void main() { texels[0] = 1; }
#elif OVERLAP
struct Pair { float2 a; [[vk::offset(4)]] float b; }; // error(3): 'b' cannot start at byte 4: it would overlap another member
ConstantBuffer<Pair> pair;
[numthreads(1, 1, 1)] void main() { output[0] = pair.b; }
#elif ALIGNMENT
struct Odd { [[vk::offset(2)]] float a; }; // error(4): 'a' cannot start at byte 2: it would not be aligned as the layout demands
ConstantBuffer<Odd> odd;
[numthreads(1, 1, 1)] void main() { output[0] = odd.a; }
#elif LONE_SAMPLER
[[vk::combinedImageSampler, vk::binding(1)]] SamplerState state; // error(5): 'state' is used without a combined texture of its set and binding
Texture2D<float> map;
void main() { output[0] = map.Sample(state, 0); }
#elif DEFAULT
[[vk::constant_id(0)]] const uint count = output[1]; // error(6): the default value of 'count' must be a constant
[numthreads(1, 1, 1)] void main() { output[0] = count; }
#elif UNBOUND
[numthreads(1, 1, 1)] void main() { output[0] = 1; }
#elif LAST_ROW
cbuffer Constants { row_major float3x3 turn; uint scale; }; // error(8): in Vulkan, 'scale' cannot share the last row of a row-major matrix; add a column to that
[numthreads(1, 1, 1)] void main() { output[0] = scale; }
#endif
