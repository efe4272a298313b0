#include "import/dxil/resources.h"

#include "dxil/module/globals.h"
#include "import/dxil/refusal.h"

namespace dxilc::dxil_import {
namespace {

using ops::ResourceKind;

constexpr u32 unassigned = ~0U;

ops::ResourceProperties propertiesOf(const dxil::Resource& record) {
  ops::ResourceProperties properties{.kind = record.kind,
                                     .isUav = record.resourceClass == ops::ResourceClass::Uav,
                                     .rasterizerOrdered = record.rasterizerOrdered,
                                     .globallyCoherent = record.globallyCoherent,
                                     .comparisonOrCounter =
                                         record.hasCounter || record.samplerKind == ops::SamplerKind::Comparison,
                                     .reorderCoherent = record.reorderCoherent};
  if (ops::isTyped(record.kind))
    properties.detail = ops::ResourceProperties::typedDetail(record.componentType, 0, record.sampleCount);
  else if (record.kind == ResourceKind::StructuredBuffer)
    properties.detail = record.stride;
  else if (ops::isFeedbackTexture(record.kind))
    properties.detail = static_cast<u32>(record.feedbackType);
  else
    properties.detail = record.cbufferSize;
  return properties;
}

bool isKnown(const ops::ResourceProperties& properties) {
  return properties.kind != ResourceKind::Invalid && properties.kind <= ResourceKind::FeedbackTexture2DArray &&
         (!ops::isTyped(properties.kind) || properties.componentType() <= ops::ComponentType::PackedU8x32);
}

} // namespace

Resources::Resources(const dxil::Module& source, const dxil::Shader& shader, Reflection reflection, Shapes& shapes,
                     ir::Module& module)
    : module_(module), reflection_(*reflection.module), types_(*reflection.module, *reflection.shader, module.arena) {
  for (size_t kind = 0; kind < shader.resources.size(); ++kind) {
    const std::vector<dxil::Resource>&records = shader.resources[kind], &reflected = reflection.shader->resources[kind];
    if (records.size() != reflected.size())
      fail("the reflection does not have the program's resources");
    for (size_t i = 0; i < records.size(); ++i) {
      const dxil::Resource& record = records[i];
      const auto range = static_cast<u32>(module.resources.size());
      module.resources.push_back(describe(record, reflected[i]));
      module.resources.back().isKept = !shader.isLibrary();
      if (!shader.isLibrary())
        keepUsedVariables(reflected[i]);
      byId_[{kind, record.id}] = byBinding_[{kind, record.space, record.lowerBound}] = range;
      if (const ValueId variable = variableBehind(source, record.symbol); variable != ValueId::None) {
        byVariable_[variable] = range;
        shapes.markResource(source.variable(variable).valueType);
        shapes.markResource(source[source.typeOf(record.symbol)].element);
      }
    }
  }
}

ir::Resource Resources::describe(const dxil::Resource& record, const dxil::Resource& reflected) {
  ir::Resource resource{.name = module_.arena.save(reflected.name),
                        .loc = record.loc,
                        .resourceClass = record.resourceClass,
                        .properties = propertiesOf(record)};
  if (!isKnown(resource.properties) || resource.properties.resourceClass() != record.resourceClass)
    fail("the resource '{}' is of no known kind", resource.name);
  const TypeId range = types_.rangeTypeOf(reflected), one = reflection_.withoutArrays(range);
  if (record.kind == ResourceKind::CBuffer || record.kind == ResourceKind::TBuffer) {
    resource.type = types_.blockOf(one);
  } else {
    resource.type = types_.resourceOf(one, resource.properties);
    resource.properties = resource.type->properties;
  }
  if (range != one || record.rangeSize != 1)
    resource.dimensions = {module_.arena.make<u32>(record.rangeSize), 1};
  if (record.space != unassigned)
    resource.space = record.space;
  if (record.lowerBound != unassigned)
    resource.firstRegister = record.lowerBound;
  return resource;
}

/// For the range that was added last.
void Resources::keepUsedVariables(const dxil::Resource& reflected) {
  for (const dxil::FieldAnnotation& field : types_.fieldsOf(reflection_.withoutArrays(types_.rangeTypeOf(reflected))))
    if (field.usedInCBuffer)
      module_.indexedConstants.push_back(
          {static_cast<u32>(module_.resources.size() - 1), field.cbufferOffset.value_or(0)});
}

u32 Resources::rangeWithId(u64 resourceClass, u64 id) const {
  const auto found = byId_.find({resourceClass, id});
  if (found == byId_.end())
    fail("no resource of class {} has the ID {}", resourceClass, id);
  return found->second;
}

u32 Resources::rangeBoundAt(u64 resourceClass, u64 space, u64 firstRegister) const {
  const auto found = byBinding_.find({resourceClass, space, firstRegister});
  if (found == byBinding_.end())
    fail("no resource of class {} starts at register {} of space {}", resourceClass, firstRegister, space);
  return found->second;
}

std::optional<u32> Resources::rangeOf(ValueId variable) const {
  const auto found = byVariable_.find(variable);
  return found != byVariable_.end() ? std::optional(found->second) : std::nullopt;
}

u32 Resources::heapView(bool isInSamplerHeap, const ops::ResourceProperties& properties) {
  const auto [view, isNew] =
      heapViews_.emplace(std::pair(isInSamplerHeap, properties.encode()), static_cast<u32>(module_.resources.size()));
  if (isNew)
    module_.resources.push_back({.resourceClass = properties.resourceClass(),
                                 .properties = properties,
                                 .isHeapView = true,
                                 .isInSamplerHeap = isInSamplerHeap});
  return view->second;
}

u32 Resources::annotate(u32 range, const ops::ResourceProperties& properties) {
  if (!isKnown(properties))
    fail("the annotation is of no known kind of resource");
  ir::Resource& resource = module_.resources[range];
  if (resource.isHeapView)
    return heapView(resource.isInSamplerHeap, properties);
  // A resource's record does not hold all that its handles are told.
  if (properties.kind == resource.properties.kind) {
    resource.properties.alignmentLog2 = properties.alignmentLog2;
    resource.properties.globallyCoherent |= properties.globallyCoherent;
    if (ops::isTyped(properties.kind) || properties.kind == ResourceKind::TBuffer)
      resource.properties.detail = properties.detail;
  }
  return range;
}

} // namespace dxilc::dxil_import
