// RUN: -spirv -T lib_6_6 -D EXPORT
// RUN: -spirv -T lib_6_6 -D NO_SHADER // error: a library for Vulkan needs a function with [shader]
// RUN: -spirv -T lib_6_8 -D NODE
// RUN: -spirv -T cs_6_6 -D STATUS
// RUN: -spirv -T lib_6_9 -D HIT_OBJECT
// RUN: -spirv -T cs_6_9 -D QUERY_FLAGS
// RUN: -spirv -T cs_6_6 -D FLOAT_EXCHANGE
// RUN: -spirv -T cs_6_6 -D WIDE_ATOMIC
// RUN: -spirv -T ps_6_6 -D FEEDBACK
// RUN: -spirv -T ps_6_8 -D GROUP_BARRIER
// RUN: -spirv -T cs_6_8 -D BARRIER_FLAGS
// RUN: -spirv -T cs_6_6 -D WAVE_IN_1_0
// RUN: -spirv -T cs_6_6 -D WAVE_SIZE
// RUN: -spirv -T cs_6_6 -D DERIVATIVE
// RUN: -spirv -T cs_6_6 -D MIXED_STRUCT
// RUN: -spirv -T cs_6_6 -D HUGE
// RUN: -spirv -T ps_6_6 -fspv-extension=SPV_KHR_multiview -D FORBIDDEN
// RUN: -spirv -T cs_6_6 -D ORDERED

RWStructuredBuffer<uint> output;

#if EXPORT
export void f() {} // error(1): Vulkan cannot link functions, so exporting one is not supported in SPIR-V
#elif NO_SHADER
void f() {}
#elif NODE
[shader("node")] [NodeLaunch("thread")] void main() {} // error(3): node shaders are not supported in SPIR-V
#elif STATUS
ByteAddressBuffer bytes;
[numthreads(1, 1, 1)] void main() { uint status; output[0] = bytes.Load(0, status); } // error(4): in Vulkan, only a texture or a typed buffer can give a status
#elif HIT_OBJECT
[shader("raygeneration")] void main() { dx::HitObject hit; output[0] = hit.IsHit(); } // error(5): 'HitObject' is not supported in SPIR-V
#elif QUERY_FLAGS
RaytracingAccelerationStructure scene;
[numthreads(1, 1, 1)] void main() {
  RayQuery<RAY_FLAG_NONE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
  query.TraceRayInline(scene, 0, 1, (RayDesc)0); // error(6): a RayQuery with query flags is not supported in SPIR-V
}
#elif FLOAT_EXCHANGE
groupshared float shared_;
[numthreads(1, 1, 1)] void main() { InterlockedCompareStoreFloatBitwise(shared_, 1, 2); } // error(7): SPIR-V cannot compare and exchange a float; keep its bits in a uint
#elif WIDE_ATOMIC
RWByteAddressBuffer bytes;
[numthreads(1, 1, 1)] void main() { bytes.InterlockedAdd64(0, 1); } // error(8): in Vulkan, a 64-bit atomic operation needs a structured buffer or a texture
#elif FEEDBACK
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback; // error(9): Vulkan has nothing like a 'FeedbackTexture2D'
Texture2D map;
SamplerState state;
void main() { feedback.WriteSamplerFeedback(map, state, 0); }
#elif GROUP_BARRIER
void main() { GroupMemoryBarrierWithGroupSync(); } // error(10): a barrier for a group is not available in pixel shaders
#elif BARRIER_FLAGS
[numthreads(1, 1, 1)] void main() { Barrier(UAV_MEMORY, output[0]); } // error(11): the flags of 'Barrier' must be constants
#elif WAVE_IN_1_0
[numthreads(1, 1, 1)] void main() { output[0] = WaveGetLaneIndex(); } // error(12): a wave operation needs -fspv-target-env=vulkan1.1 or later
#elif WAVE_SIZE
[WaveSize(32)] [numthreads(1, 1, 1)] void main() {} // warning(13): SPIR-V cannot hold a wave size; set it with VK_EXT_subgroup_size_control
#elif DERIVATIVE
[numthreads(3, 3, 1)] void main() { output[0] = ddx(asfloat(output[1])); } // error(14): a derivative needs a group that is a row of 4n threads, or has an even width and height
#elif MIXED_STRUCT
struct Material { Texture2D<uint> map; uint scale; } material; // error(15): for Vulkan, 'material' cannot hold both resources and data
[numthreads(1, 1, 1)] void main() { output[0] = material.map[uint2(0, 0)] * material.scale; }
#elif HUGE
struct Huge { float first; [[vk::offset(0x7ffffff0)]] float4 last; }; // error(16): the struct or buffer is too large for SPIR-V at 'last'
ConstantBuffer<Huge> huge;
[numthreads(1, 1, 1)] void main() { output[0] = huge.first; }
#elif FORBIDDEN
void main(out uint value : SV_StencilRef) { value = 1; } // error(17): a stencil output needs the extension SPV_EXT_shader_stencil_export, which -fspv-extension does not list
#elif ORDERED
RasterizerOrderedBuffer<uint> ordered;
[numthreads(1, 1, 1)] void main() { ordered[0] = 1; } // error(18): only a pixel shader can use a rasterizer-ordered view
#endif
