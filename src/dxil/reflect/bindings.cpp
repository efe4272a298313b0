#include "dxil/reflect/resources.h"

namespace dxilc::reflect {
namespace {

using ops::ResourceClass;
using ops::ResourceKind;

BindingKind bindingKindOf(const dxil::Resource& resource) {
  const bool isUav = resource.resourceClass == ResourceClass::Uav;
  if (resource.resourceClass == ResourceClass::CBuffer)
    return BindingKind::CBuffer;
  if (resource.resourceClass == ResourceClass::Sampler)
    return BindingKind::Sampler;
  switch (resource.kind) {
  case ResourceKind::TBuffer: return BindingKind::TBuffer;
  case ResourceKind::RawBuffer: return isUav ? BindingKind::ByteAddressUav : BindingKind::ByteAddress;
  case ResourceKind::StructuredBuffer:
    return !isUav                ? BindingKind::Structured
           : resource.hasCounter ? BindingKind::CountedUav
                                 : BindingKind::StructuredUav;
  case ResourceKind::AccelerationStructure: return BindingKind::AccelerationStructure;
  case ResourceKind::FeedbackTexture2D:
  case ResourceKind::FeedbackTexture2DArray: return BindingKind::FeedbackTexture;
  default: return isUav ? BindingKind::TypedUav : BindingKind::Texture;
  }
}

/// D3D_SRV_DIMENSION.
u32 dimensionOf(ResourceKind kind) {
  using enum ResourceKind;
  static constexpr std::pair<ResourceKind, u8> dimensions[] = {
      {TypedBuffer, 1},       {RawBuffer, 1},        {StructuredBuffer, 1},
      {Texture1D, 2},         {Texture1DArray, 3},   {Texture2D, 4},
      {FeedbackTexture2D, 4}, {Texture2DArray, 5},   {FeedbackTexture2DArray, 5},
      {Texture2DMS, 6},       {Texture2DMSArray, 7}, {Texture3D, 8},
      {TextureCube, 9},       {TextureCubeArray, 10}};
  for (const auto& [known, dimension] : dimensions)
    if (known == kind)
      return dimension;
  return 0;
}

/// D3D_RESOURCE_RETURN_TYPE.
u32 returnTypeOf(ops::ComponentType type) {
  enum : u8 { UNorm = 1, SNorm, Int, UInt, Float, Mixed, Double };
  static constexpr u8 types[] = {Mixed,  Mixed, Int,   UInt,  Int,   UInt,  Int,   UInt, Float, Float,
                                 Double, SNorm, UNorm, SNorm, UNorm, SNorm, UNorm, UInt, UInt};
  return static_cast<size_t>(type) < std::size(types) ? types[static_cast<size_t>(type)] : u8{Mixed};
}

} // namespace

/// D3D_SHADER_INPUT_FLAGS.
u32 ResourceReflector::flagsOf(const dxil::Resource& resource) const {
  constexpr u32 userPacked = 1, comparisonSampler = 2;
  const BindingKind kind = bindingKindOf(resource);
  if (kind == BindingKind::CBuffer || kind == BindingKind::TBuffer)
    return userPacked;
  if (kind == BindingKind::Sampler)
    return resource.samplerKind == ops::SamplerKind::Comparison ? comparisonSampler : 0;
  if (kind != BindingKind::Texture && kind != BindingKind::TypedUav)
    return 0;
  const dxil::TypeId texel = module_.memberType(flatten(declaredTypeOf(resource)).first, 0);
  if (texel == dxil::TypeId::None || module_[texel].kind != dxil::TypeKind::Vector)
    return 0;
  return (module_[texel].count - 1) % 4 << BindingRecord::componentsShift;
}

BindingRecord ResourceReflector::bindingOf(const dxil::Resource& resource) {
  const bool isUnbounded = resource.rangeSize == dxil::unboundedRange;
  BindingRecord record{.name = strings_.save(resource.name),
                       .kind = bindingKindOf(resource),
                       .firstRegister = resource.lowerBound,
                       .count =
                           isUnbounded && resource.resourceClass != ResourceClass::CBuffer ? 0 : resource.rangeSize,
                       .flags = flagsOf(resource),
                       .space = resource.space,
                       .id = resource.id};
  if (record.kind == BindingKind::CBuffer || record.kind == BindingKind::TBuffer || record.kind == BindingKind::Sampler)
    return record;

  record.returnType = returnTypeOf(resource.componentType);
  record.dimension = dimensionOf(resource.kind);
  if (resource.kind == ResourceKind::StructuredBuffer)
    record.sampleCount = layout_.allocSize(flatten(declaredTypeOf(resource)).first);
  else if (resource.kind == ResourceKind::Texture2DMS || resource.kind == ResourceKind::Texture2DMSArray)
    record.sampleCount = resource.sampleCount;
  else if (resource.kind != ResourceKind::RawBuffer)
    record.sampleCount = ~0U;
  return record;
}

} // namespace dxilc::reflect
