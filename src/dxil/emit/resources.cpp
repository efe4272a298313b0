#include "dxil/emit/resources.h"

#include "dxil/container/parts.h"
#include "dxil/emit/bindings.h"
#include "dxil/emit/passed_handles.h"
#include "dxil/emit/reflected_types.h"

namespace dxilc::emit {
namespace {

using dxil::TypeId;
using dxil::ValueId;
using ops::ResourceKind;

dxil::Resource describeResource(const ir::Resource& resource, const ResourceUse& use, const Binding& binding) {
  const ops::ResourceProperties& properties = resource.properties;
  dxil::Resource record{.resourceClass = resource.resourceClass,
                        .kind = properties.kind,
                        .name = resource.name,
                        .space = binding.space,
                        .lowerBound = binding.firstRegister,
                        .rangeSize = resource.count(),
                        .globallyCoherent = properties.globallyCoherent,
                        .reorderCoherent = properties.reorderCoherent,
                        .hasCounter = use.usesCounter,
                        .rasterizerOrdered = properties.rasterizerOrdered,
                        .usedByAtomic64 = use.usesAtomic64,
                        .loc = resource.loc};
  if (ops::isTyped(record.kind)) {
    record.componentType = properties.componentType();
    record.sampleCount = properties.sampleCount();
  } else if (record.kind == ResourceKind::StructuredBuffer) {
    record.stride = properties.detail;
  } else if (record.kind == ResourceKind::CBuffer) {
    record.cbufferSize = properties.detail;
  } else if (record.kind == ResourceKind::TBuffer) {
    record.componentType = ops::ComponentType::U32;
  } else if (record.kind == ResourceKind::AccelerationStructure) {
    record.componentType = ops::ComponentType::I32;
  } else if (ops::isFeedbackTexture(record.kind)) {
    record.feedbackType = static_cast<ops::SamplerFeedback>(properties.detail);
  } else if (record.kind == ResourceKind::Sampler && (properties.comparisonOrCounter || use.compares)) {
    record.samplerKind = ops::SamplerKind::Comparison;
  }
  return record;
}

TypeId rangeTypeOf(dxil::Module& module, const ir::Resource& resource, TypeId one) {
  if (resource.dimensions.empty())
    return one;
  return module.arrayType(one, resource.count() == ir::Resource::unbounded ? 0 : resource.count());
}

/// From shader model 6.6 on, a library's variables hold handles.
ValueId addResourceVariable(Declarations& declarations, const ir::Resource& resource, TypeId rangeType) {
  dxil::Module& module = declarations.module();
  const bool holdsHandles = declarations.source().target.shaderModel.atLeast(6, 6);
  const TypeId type = holdsHandles ? rangeTypeOf(module, resource, declarations.typeOf(ops::Type::Handle)) : rangeType;
  // DXC's linker joins variables by name, and DXC gives this suffix to one whose struct has the host's layout.
  std::string name(resource.symbol.empty() ? resource.name : resource.symbol);
  if (module[module.withoutArrays(rangeType)].name.starts_with("hostlayout."))
    name += "_legacy";
  const ValueId variable = declarations.addVariable(name, type);
  module.variable(variable).isConstant = true;
  module.variable(variable).alignment = 4;
  return variable;
}

ValueId bindingConstantOf(Declarations& declarations, const dxil::Resource& record) {
  dxil::Module& module = declarations.module();
  return module.aggregate(declarations.typeOf(ops::Type::ResBind),
                          std::array{module.int32(record.lowerBound), module.int32(container::upperBoundOf(record)),
                                     module.int32(record.space), module.int8(static_cast<u8>(record.resourceClass))});
}

ValueId propertiesConstantOf(Declarations& declarations, ops::ResourceProperties properties, const ResourceUse& use) {
  properties.comparisonOrCounter |= use.usesCounter || use.compares;
  const auto [first, second] = properties.encode();
  return declarations.wordPair(ops::Type::ResourceProperties, first, second);
}

} // namespace

std::vector<HandleSource> emitResources(Declarations& declarations, dxil::Shader& shader, const Options& options,
                                        Diagnostics& diagnostics) {
  const ir::Module& source = declarations.source();
  dxil::Module& module = declarations.module();
  const std::vector<ResourceUse> uses = findResourceUses(source);
  checkPassedHandles(source, diagnostics);
  const bool annotatesHandles = source.target.shaderModel.atLeast(6, 6);
  std::vector<HandleSource> handles(uses.size());
  for (size_t index = 0; annotatesHandles && index < uses.size(); ++index) {
    if (uses[index].isUsed)
      handles[index].properties = propertiesConstantOf(declarations, source.resources[index].properties, uses[index]);
  }

  ReflectedTypes types(declarations, shader.structAnnotations);
  for (const Binding& binding : assignBindings(source, uses, options, diagnostics)) {
    const ir::Resource& resource = source.resources[binding.resource];
    std::vector<dxil::Resource>& list = shader.resourcesOf(resource.resourceClass);
    dxil::Resource& record = list.emplace_back(describeResource(resource, uses[binding.resource], binding));
    HandleSource& handle = handles[binding.resource];
    handle.rangeId = record.id = static_cast<u32>(list.size() - 1);
    handle.firstRegister = binding.firstRegister;
    const TypeId type = rangeTypeOf(module, resource, types.structOf(resource, uses[binding.resource]));
    if (shader.isLibrary()) {
      handle.variable = addResourceVariable(declarations, resource, type);
      record.symbol = annotatesHandles
                          ? module.constantCast(dxil::Opcode::BitCast, handle.variable, module.pointerType(type))
                          : handle.variable;
    } else {
      record.symbol = module.undef(module.pointerType(type));
      if (annotatesHandles)
        handle.binding = bindingConstantOf(declarations, record);
    }
  }
  return handles;
}

} // namespace dxilc::emit
