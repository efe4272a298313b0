#include "dxil/container/parts.h"
#include "dxil/validate/checks.h"

#include <algorithm>
#include <tuple>

// The rules for the tables of resources.

namespace dxilc::validate {
namespace {

using dxil::Resource;
using ops::ResourceClass;
using ops::ResourceKind;

/// Most containers keep the names of resources only for reflection, so the register stands in.
std::string labelOf(const Resource& resource) {
  std::string label;
  if (resource.name.empty())
    appendFormat(label, "the resource at {}{}, space{}", "tubs"[static_cast<u32>(resource.resourceClass)],
                 resource.lowerBound, resource.space);
  else
    appendFormat(label, "'{}'", resource.name);
  return label;
}

bool isElementType(ops::ComponentType type) {
  using enum ops::ComponentType;
  return (type >= I16 && type <= F64) || type == SNormF32 || type == UNormF32;
}

void checkElements(Context& context, const Resource& view) {
  const Place place{view.loc};
  const bool structured = view.kind == ResourceKind::StructuredBuffer;
  if (!structured && view.kind != ResourceKind::RawBuffer && !isFeedbackTexture(view.kind) &&
      !isElementType(view.componentType))
    context.fail(Rule::SmInvalidResourceCompType, place, "{} has components of a type that no resource can have",
                 labelOf(view));
  if (structured && view.stride % 4 != 0 && !context.native16Bit())
    context.fail(Rule::MetaStructBufAlignment, place, "the elements of {} have {} bytes, which is no multiple of 4",
                 labelOf(view), view.stride);
  if (structured && view.stride > 2048)
    context.fail(Rule::MetaStructBufAlignmentOutOfBound, place,
                 "the elements of {} have {} bytes, but may have at most 2048", labelOf(view), view.stride);
  const std::span<const TypeId> fields = context.module[context.structOf(view)].members;
  if (isTyped(view.kind) && !fields.empty() && context.sizeOf(fields[0]) > 16)
    context.fail(Rule::MetaTextureType, place, "the elements of {} must fit in 16 bytes", labelOf(view));
}

void checkView(Context& context, const Resource& view) {
  const Place place{view.loc};
  const ResourceKind kind = view.kind;
  if (kind == ResourceKind::Invalid || kind == ResourceKind::CBuffer || kind == ResourceKind::Sampler ||
      kind > ResourceKind::FeedbackTexture2DArray)
    return context.fail(Rule::SmInvalidResourceKind, place, "{} has a kind that no SRV or UAV can have", labelOf(view));
  if (view.sampleCount != 0 && !isMultisampled(kind))
    context.fail(Rule::SmSampleCountOnlyOn2DMS, place, "{} has a sample count, but is not multisampled", labelOf(view));
  if (isFeedbackTexture(kind) && view.feedbackType > ops::SamplerFeedback::MipRegionUsed)
    context.fail(Rule::SmInvalidSamplerFeedbackType, place, "{} has an unknown kind of feedback", labelOf(view));
  if (view.reorderCoherent && !context.atLeast(9))
    context.fail(Rule::InstrReorderCoherentRequiresSM69, place, "reordercoherent needs shader model 6.9");
  checkElements(context, view);
}

void checkUav(Context& context, const Resource& uav) {
  const Place place{uav.loc};
  if (uav.rasterizerOrdered && context.shader.stage != Stage::Pixel && !context.shader.isLibrary())
    context.fail(Rule::SmROVOnlyInPS, place, "{} is rasterizer-ordered, which only a pixel shader allows",
                 labelOf(uav));
  if (isCube(uav.kind))
    context.fail(Rule::SmInvalidTextureKindOnUAV, place, "{} is a cube, which a UAV cannot be", labelOf(uav));
  if (uav.hasCounter && uav.kind != ResourceKind::StructuredBuffer)
    context.fail(Rule::SmCounterOnlyOnStructBuf, place, "{} has a counter, but is not a structured buffer",
                 labelOf(uav));
  if (uav.hasCounter && (uav.globallyCoherent || uav.reorderCoherent))
    context.fail(Rule::MetaCoherenceNotOnAppendConsume, place, "{} has a counter, so it cannot be coherent",
                 labelOf(uav));
  checkView(context, uav);
}

void checkCBuffer(Context& context, const Resource& buffer) {
  if (context.module[context.structOf(buffer)].kind != TypeKind::Struct)
    context.fail(Rule::SmCBufferTemplateTypeMustBeStruct, {buffer.loc}, "{} must hold a struct", labelOf(buffer));
  else if (buffer.rangeSize != 1 &&
           context.module[context.pointeeOrSelf(context.module.typeOf(buffer.symbol))].kind != TypeKind::Array)
    context.fail(Rule::MetaWellFormed, {buffer.loc}, "{} has {} registers, but is not an array", labelOf(buffer),
                 buffer.rangeSize);
  if (buffer.cbufferSize > 65536)
    context.fail(Rule::SmCBufferSize, {buffer.loc}, "{} has {} bytes, but a constant buffer may have at most 65536",
                 labelOf(buffer), buffer.cbufferSize);
}

void checkSymbolIsUnshared(Context& context, const Resource& resource) {
  if (kindOf(resource.symbol) != ValueKind::Variable)
    return;
  const Resource* owner = context.variables[indexOf(resource.symbol)].resource;
  if (owner && (owner->resourceClass != resource.resourceClass || owner->kind != resource.kind))
    context.fail(Rule::InstrResourceMapToSingleEntry, {resource.loc}, "{} and {} differ, but have the same variable",
                 labelOf(resource), labelOf(*owner));
}

void checkResource(Context& context, const Resource& resource) {
  checkSymbolIsUnshared(context, resource);
  switch (resource.resourceClass) {
  case ResourceClass::Srv: return checkView(context, resource);
  case ResourceClass::Uav: return checkUav(context, resource);
  case ResourceClass::CBuffer: return checkCBuffer(context, resource);
  case ResourceClass::Sampler:
    if (resource.samplerKind > ops::SamplerKind::Mono)
      context.fail(Rule::MetaValidSamplerMode, {resource.loc}, "{} has an unknown sampler mode", labelOf(resource));
  }
}

void checkRegistersDiffer(Context& context, std::span<const Resource> list) {
  if (list.size() < 2)
    return;
  std::vector<const Resource*> sorted;
  sorted.reserve(list.size());
  // A library may leave the choice of a register to the linker.
  for (const Resource& resource : list)
    if (resource.lowerBound != noIndex || !context.shader.isLibrary())
      sorted.push_back(&resource);
  std::ranges::sort(sorted, {}, [](const Resource* item) { return std::tuple(item->space, item->lowerBound, item); });
  for (size_t index = 1; index < sorted.size(); ++index) {
    const Resource& first = *sorted[index - 1];
    const Resource& second = *sorted[index];
    if (first.space == second.space && second.lowerBound <= container::upperBoundOf(first))
      context.fail(Rule::SmResourceRangeOverlap, {second.loc}, "{} has a register that {} has too", labelOf(second),
                   labelOf(first));
  }
}

} // namespace

void checkResources(Context& context) {
  for (const std::vector<Resource>& list : context.shader.resources) {
    for (size_t index = 0; index < list.size(); ++index) {
      if (list[index].id != index)
        context.fail(Rule::MetaDenseResIDs, {list[index].loc}, "{} has the ID {}, but is number {} of its class",
                     labelOf(list[index]), list[index].id, index);
      checkResource(context, list[index]);
    }
    checkRegistersDiffer(context, list);
  }
}

} // namespace dxilc::validate
