#include "dxil/link/addresses.h"
#include "dxil/link/layouts.h"
#include "dxil/link/passes.h"
#include "dxil/module/globals.h"

namespace dxilc::link {
namespace {

using dxil::Opcode;
using ops::ResourceKind;

u32 detailOf(const dxil::Module& module, const dxil::Resource& resource) {
  if (ops::isTyped(resource.kind)) {
    const dxil::Type& texel = module[module.memberType(objectTypeOf(module, resource), 0)];
    return ops::ResourceProperties::typedDetail(resource.componentType, texel.isSequence() ? texel.count : 1,
                                                resource.sampleCount);
  }
  if (ops::isFeedbackTexture(resource.kind))
    return static_cast<u32>(resource.feedbackType);
  return resource.kind == ResourceKind::StructuredBuffer ? resource.stride : resource.cbufferSize;
}

ValueId annotate(Editor& editor, ValueId handle, const dxil::Resource& resource) {
  constexpr ops::Opcode opcode = ops::Opcode::AnnotateHandle;
  dxil::Module& module = editor.module;
  const auto [first, second] =
      ops::ResourceProperties{.kind = resource.kind,
                              .isUav = resource.resourceClass == ops::ResourceClass::Uav,
                              .rasterizerOrdered = resource.rasterizerOrdered,
                              .globallyCoherent = resource.globallyCoherent,
                              .comparisonOrCounter =
                                  resource.hasCounter || resource.samplerKind == ops::SamplerKind::Comparison,
                              .detail = detailOf(module, resource)}
          .encode();
  const TypeId words = module.structType("dx.types.ResourceProperties", {TypeId::I32, TypeId::I32});
  const ValueId function =
      declareOperation(module, ops::declarationName(opcode, {}), handleTypeOf(module),
                       std::array{TypeId::I32, handleTypeOf(module), words},
                       module.functionAttributes({dxil::AttributeKind::NoUnwind, dxil::AttributeKind::ReadNone}));
  const ValueId properties = module.aggregate(words, std::array{module.int32(first), module.int32(second)});
  return editor.call(function, std::array{module.int32(static_cast<u32>(opcode)), handle, properties});
}

/// Null unless the value is loaded from a resource's variable.
dxil::Resource* resourceLoadedBy(Editor& editor, ValueId value, const ResourceVariables& resources) {
  const bool isLoad = kindOf(value) == ValueKind::Instruction && editor[value].opcode == Opcode::Load;
  return isLoad ? resources.find(addressOf(editor, editor.operand(indexOf(value), 0)).root) : nullptr;
}

} // namespace

ResourceVariables::ResourceVariables(Decoded& library, const Reshapes& standIns) {
  for (std::vector<dxil::Resource>& list : library.shader.resources)
    for (dxil::Resource& resource : list)
      resources_.emplace(variableBehind(library.module, resource.symbol), &resource);
  for (const auto& [standIn, variable] : standIns)
    resources_.emplace(standIn, find(variable));
}

void adaptHandles(dxil::Module& module, ValueId function, const ResourceVariables& resources, Version model) {
  const bool annotates = model.atLeast(6, 6);
  Editor editor(module, function);
  std::vector<bool> isAnnotated(editor.size());
  for (u32 index = 0; index < editor.size(); ++index) {
    const ValueId own = instructionAt(index);
    if (resourceLoadedBy(editor, own, resources))
      editor[own].type = module[editor.typeOf(editor.operand(index, 0))].element;
    if (editor.operationOf(own) != ops::Opcode::AnnotateHandle)
      continue;
    const ValueId handle = editor.operand(index, 1);
    if (kindOf(handle) == ValueKind::Instruction)
      isAnnotated[indexOf(handle)] = true;
    if (!annotates)
      editor.replace(index, handle);
  }
  for (u32 index = 0; index < editor.size(); ++index) {
    if (editor.operationOf(instructionAt(index)) != ops::Opcode::CreateHandleForLib)
      continue;
    const ValueId object = editor.operand(index, 1);
    if (const dxil::Resource* resource = resourceLoadedBy(editor, object, resources)) {
      const ValueId handle = createHandleForLib(editor.before(index), object);
      editor.replace(index, annotates && !isAnnotated[index] ? annotate(editor, handle, *resource) : handle);
    }
  }
  editor.commit();
}

void noteResourceUses(dxil::Module& module, ValueId function, const ResourceVariables& resources) {
  using enum ops::Opcode;
  Editor editor(module, function);
  for (u32 index = 0; index < editor.size(); ++index) {
    const std::optional<ops::Opcode> operation = editor.operationOf(instructionAt(index));
    const bool counts = operation == BufferUpdateCounter;
    const bool isWideAtomic =
        (operation == AtomicBinOp || operation == AtomicCompareExchange) && editor.at(index).type == TypeId::I64;
    if (!counts && !isWideAtomic)
      continue;
    if (dxil::Resource* resource =
            resourceLoadedBy(editor, bareHandleOf(editor, editor.operand(index, 1)), resources)) {
      resource->hasCounter |= counts;
      resource->usedByAtomic64 |= isWideAtomic;
    }
  }
}

void dropLifetimeMarkers(dxil::Module& module, ValueId function) {
  Editor editor(module, function);
  for (u32 index = 0; index < editor.size(); ++index)
    if (const dxil::Instruction call = editor.at(index);
        call.opcode == Opcode::Call && module.function(call.callee()).name.starts_with("llvm.lifetime."))
      editor.erase(index);
  editor.commit();
}

} // namespace dxilc::link
