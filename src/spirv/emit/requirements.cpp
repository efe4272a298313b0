#include "spirv/emit/requirements.h"

#include <algorithm>

namespace dxilc::spirv {
namespace {

constexpr u8 never = 0xFF;
constexpr std::string_view storage16 = "SPV_KHR_16bit_storage", indexing = "SPV_EXT_descriptor_indexing",
                           interlock = "SPV_EXT_fragment_shader_interlock", floatControls = "SPV_KHR_float_controls";

// clang-format off
constexpr Availability availabilities[] = {
    {Capability::GroupNonUniform,                    "a wave operation",            "", never, 3},
    {Capability::GroupNonUniformVote,                "a wave operation",            "", never, 3},
    {Capability::GroupNonUniformArithmetic,          "a wave operation",            "", never, 3},
    {Capability::GroupNonUniformBallot,              "a wave operation",            "", never, 3},
    {Capability::GroupNonUniformShuffle,             "a wave operation",            "", never, 3},
    {Capability::GroupNonUniformQuad,                "a quad operation",            "", never, 3},
    {Capability::GroupNonUniformPartitionedNV,       "a partitioned wave",          "SPV_NV_shader_subgroup_partitioned", never, 3},
    {ops::quadControlCapability,                     "a vote in a quad",            "SPV_KHR_quad_control", never, 3},
    {Capability::StorageBuffer16BitAccess,           "a 16-bit value in a buffer",  storage16, 3},
    {Capability::UniformAndStorageBuffer16BitAccess, "a 16-bit value in a buffer",  storage16, 3},
    {Capability::StoragePushConstant16,              "a 16-bit push constant",      storage16, 3},
    {Capability::StorageInputOutput16,               "a 16-bit input or output",    storage16, 3},
    {Capability::RuntimeDescriptorArray,             "an unbounded array",          indexing, 5},
    {Capability::ShaderNonUniform,                   "NonUniformResourceIndex",     indexing, 5},
    {Capability::DrawParameters,                     "a parameter of the draw",     "SPV_KHR_shader_draw_parameters", 3},
    {Capability::DeviceGroup,                        "the device's index",          "SPV_KHR_device_group", 3},
    {Capability::MultiView,                          "SV_ViewID",                   "SPV_KHR_multiview", 3},
    {Capability::StencilExportEXT,                   "a stencil output",            "SPV_EXT_shader_stencil_export"},
    {Capability::FragmentFullyCoveredEXT,            "SV_InnerCoverage",            "SPV_EXT_fragment_fully_covered"},
    {Capability::ShaderViewportIndexLayerEXT,        "a layer or viewport output",  "SPV_EXT_shader_viewport_index_layer"},
    {Capability::FragmentBarycentricKHR,             "a barycentric input",         "SPV_KHR_fragment_shader_barycentric"},
    {Capability::FragmentShadingRateKHR,             "SV_ShadingRate",              "SPV_KHR_fragment_shading_rate"},
    {Capability::SampleMaskPostDepthCoverage,        "[[vk::post_depth_coverage]]", "SPV_KHR_post_depth_coverage"},
    {Capability::FragmentShaderPixelInterlockEXT,    "a rasterizer-ordered view",   interlock},
    {Capability::FragmentShaderSampleInterlockEXT,   "a rasterizer-ordered view",   interlock},
    {Capability::FragmentShaderShadingRateInterlockEXT, "a rasterizer-ordered view", interlock},
    {Capability::Int64ImageEXT,                      "a 64-bit texel",              "SPV_EXT_shader_image_int64"},
    {Capability::ShaderClockKHR,                     "vk::ReadClock",               "SPV_KHR_shader_clock"},
    {Capability::DenormPreserve,                     "-denorm",                     floatControls, 4},
    {Capability::DenormFlushToZero,                  "-denorm",                     floatControls, 4},
    {Capability::SignedZeroInfNanPreserve,           "-Gis",                        floatControls, 4},
    {Capability::PhysicalStorageBufferAddresses,     "a buffer's address",          "SPV_KHR_physical_storage_buffer", 5},
    {Capability::VulkanMemoryModel,                  "Vulkan's memory model",       "SPV_KHR_vulkan_memory_model", 5, 3},
    {Capability::MeshShadingEXT,                     "a mesh or amplification shader", "SPV_EXT_mesh_shader", never, 4},
    {Capability::RayTracingKHR,                      "a ray-tracing shader",        "SPV_KHR_ray_tracing", never, 4},
    {Capability::RayTracingNV,                       "a ray-tracing shader",        "SPV_NV_ray_tracing"},
    {Capability::RayQueryKHR,                        "a ray query",                 "SPV_KHR_ray_query"},
};
// clang-format on

} // namespace

Capability capabilityOf(spv::Op op) {
  using enum spv::Op;
  const auto isBetween = [op](spv::Op first, spv::Op last) { return op >= first && op <= last; };
  if (op < OpImageQuerySizeLod)
    return Capability::Shader;
  if (op <= OpImageQuerySamples)
    return Capability::ImageQuery;
  if (isBetween(OpDPdxFine, OpFwidthCoarse))
    return Capability::DerivativeControl;
  if (isBetween(OpImageSparseSampleImplicitLod, OpImageSparseTexelsResident) || op == OpImageSparseRead)
    return Capability::SparseResidency;
  if (op == OpGroupNonUniformElect)
    return Capability::GroupNonUniform;
  if (isBetween(OpGroupNonUniformAll, OpGroupNonUniformAllEqual))
    return Capability::GroupNonUniformVote;
  if (isBetween(OpGroupNonUniformBroadcast, OpGroupNonUniformBallotFindMSB))
    return Capability::GroupNonUniformBallot;
  if (isBetween(OpGroupNonUniformShuffle, OpGroupNonUniformShuffleXor))
    return Capability::GroupNonUniformShuffle;
  if (isBetween(OpGroupNonUniformIAdd, OpGroupNonUniformLogicalXor))
    return Capability::GroupNonUniformArithmetic;
  if (isBetween(OpGroupNonUniformQuadBroadcast, OpGroupNonUniformQuadSwap))
    return Capability::GroupNonUniformQuad;
  if (isBetween(ops::opQuadAll, ops::opQuadAny))
    return ops::quadControlCapability;
  switch (op) {
  case OpGroupNonUniformPartitionNV: return Capability::GroupNonUniformPartitionedNV;
  case OpReadClockKHR: return Capability::ShaderClockKHR;
  case OpTypeRayQueryKHR: return Capability::RayQueryKHR;
  default: return Capability::Shader;
  }
}

Capability capabilityOf(spv::Decoration decoration) {
  switch (decoration) {
  case spv::Decoration::Sample: return Capability::SampleRateShading;
  case spv::Decoration::NonUniform: return Capability::ShaderNonUniform;
  case spv::Decoration::PerVertexKHR: return Capability::FragmentBarycentricKHR;
  case spv::Decoration::InputAttachmentIndex: return Capability::InputAttachment;
  default: return Capability::Shader;
  }
}

Capability capabilityOf(spv::BuiltIn builtin, Stage stage, Version spirv) {
  using enum spv::BuiltIn;
  const bool precedesGeometry = stage == Stage::Vertex || stage == Stage::Hull || stage == Stage::Domain;
  if ((builtin == Layer || builtin == ViewportIndex) && precedesGeometry)
    return !spirv.atLeast(1, 5) ? Capability::ShaderViewportIndexLayerEXT
           : builtin == Layer   ? Capability::ShaderLayer
                                : Capability::ShaderViewportIndex;
  switch (builtin) {
  case PrimitiveId:
  case Layer: return stage == Stage::Pixel ? Capability::Geometry : Capability::Shader;
  case ViewportIndex: return stage == Stage::Mesh ? Capability::Shader : Capability::MultiViewport;
  case ClipDistance: return Capability::ClipDistance;
  case CullDistance: return Capability::CullDistance;
  case SampleId:
  case SamplePosition: return Capability::SampleRateShading;
  case SubgroupSize:
  case NumSubgroups:
  case SubgroupId:
  case SubgroupLocalInvocationId: return Capability::GroupNonUniform;
  case BaseVertex:
  case BaseInstance:
  case DrawIndex: return Capability::DrawParameters;
  case DeviceIndex: return Capability::DeviceGroup;
  case ViewIndex: return Capability::MultiView;
  case FragStencilRefEXT: return Capability::StencilExportEXT;
  case FullyCoveredEXT: return Capability::FragmentFullyCoveredEXT;
  case BaryCoordKHR:
  case BaryCoordNoPerspKHR: return Capability::FragmentBarycentricKHR;
  case ShadingRateKHR:
  case PrimitiveShadingRateKHR: return Capability::FragmentShadingRateKHR;
  default: return Capability::Shader;
  }
}

Capability capabilityOf(spv::ExecutionMode mode) {
  using enum spv::ExecutionMode;
  if (mode >= StencilRefUnchangedFrontAMD && mode <= StencilRefLessBackAMD)
    return Capability::StencilExportEXT;
  switch (mode) {
  case PostDepthCoverage: return Capability::SampleMaskPostDepthCoverage;
  case DenormPreserve: return Capability::DenormPreserve;
  case DenormFlushToZero: return Capability::DenormFlushToZero;
  case SignedZeroInfNanPreserve: return Capability::SignedZeroInfNanPreserve;
  case PixelInterlockOrderedEXT: return Capability::FragmentShaderPixelInterlockEXT;
  case SampleInterlockOrderedEXT: return Capability::FragmentShaderSampleInterlockEXT;
  case ShadingRateInterlockOrderedEXT: return Capability::FragmentShaderShadingRateInterlockEXT;
  case DerivativeGroupQuadsNV: return Capability::ComputeDerivativeGroupQuadsNV;
  case DerivativeGroupLinearNV: return Capability::ComputeDerivativeGroupLinearNV;
  default: return Capability::Shader;
  }
}

Capability capabilityOf(spv::ImageFormat format) {
  using enum spv::ImageFormat;
  const bool isBasic = format <= Rgba8Snorm || (format >= Rgba32i && format <= R32i) ||
                       (format >= Rgba32ui && format <= R32ui) || format >= R64ui;
  return isBasic ? Capability::Shader : Capability::StorageImageExtendedFormats;
}

const Availability* availabilityOf(Capability capability) {
  const Availability* found = std::ranges::find(availabilities, capability, &Availability::capability);
  return found == std::end(availabilities) ? nullptr : found;
}

} // namespace dxilc::spirv
