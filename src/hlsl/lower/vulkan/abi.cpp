#include "hlsl/lower/vulkan/abi.h"

#include "hlsl/lower/core/bound_resources.h"
#include "hlsl/lower/core/texel_memory.h"
#include "hlsl/lower/vulkan/attributes.h"
#include "hlsl/lower/vulkan/builtins/rules.h"
#include "hlsl/lower/vulkan/stages/shader.h"
#include "hlsl/lower/vulkan/typed_memory.h"
#include "hlsl/lower/vulkan/variables.h"
#include "hlsl/lower/vulkan/word_memory.h"

namespace dxilc::lower::vulkan {

Vulkan::Vulkan(const sema::Program& program, const ops::VulkanOptions& vulkan, ir::Module& module, Shapes& shapes,
               Diagnostics& diagnostics)
    : options(vulkan), declarations(*(module.declarations = std::make_shared<ir::Declarations>())),
      types(program, vulkan, module, shapes, diagnostics), packed(program, sema::LayoutRule::Packed),
      resources(program, vulkan, module, shapes, diagnostics) {}

void Vulkan::lowerEntryPoints(const Unit& unit) {
  for (const sema::Function* function : unit.program.functions)
    if (function->modifiers.has(sema::Modifier::Export) && !unit.program.entryPoint && !unit.options.exportShadersOnly)
      unit.diagnostics.fatal(function->loc,
                             "Vulkan cannot link functions, so exporting one is not supported in SPIR-V");
  if (unit.program.shaders.empty())
    unit.diagnostics.fatal(SourceLoc::None, "a library for Vulkan needs a function with [shader]");
  for (const sema::Shader& shader : unit.program.shaders)
    lowerShader(unit, shader);
  resources.finish(unit);
}

std::optional<Operand> Vulkan::tryCall(Context& context, const sema::Function& function,
                                       std::span<const Operand> arguments) {
  if (sema::find(function.attributes, sema::AttributeKind::VkInstruction))
    return callInstruction(context, function, arguments);
  entry->require(function.attributes);
  return std::nullopt;
}

const Place* Vulkan::memoryOf(Context& context, const sema::Variable& variable) {
  return declareMemory(context, variable);
}

const Place* Vulkan::placeOf(Context& context, const ResourcePart& part) {
  const ops::ResourceKind kind = resourceKindOf(part.object);
  if (sema::isRasterizerOrdered(part.object->object))
    entry->beginInterlock(context);
  if (ops::isTyped(kind))
    return texelAt(context, part);
  if (part.status)
    context.fail("in Vulkan, only a texture or a typed buffer can give a status");
  if (kind == ops::ResourceKind::RawBuffer)
    return bytesAt(context, part);
  if (kind == ops::ResourceKind::StructuredBuffer)
    return placeIn(context, part.type, {part.resource, types.storage, part.object->is(sema::ObjectClass::Uav)},
                   context.list({context.builder.int32(0), part.coordinates[0]}));
  return placeIn(context, part.type, {part.resource, types.constants, false});
}

void Vulkan::discardIf(Context& context, Value condition) { discardPixelIf(context, condition); }

Value Vulkan::constructObject(Context& context, const Type* type) {
  if (!type->is(sema::ObjectKind::RayQuery))
    context.fail("'{}' is not supported in SPIR-V", sema::spell(type));
  const Declaration query{.op = spv::Op::OpVariable,
                          .type = declarations.intern({spv::Op::OpTypeRayQueryKHR}),
                          .words = {spv::StorageClass::Function},
                          .loc = context.builder.location()};
  return context.builder.int32(addVariable(context.module, query, true));
}

Rule Vulkan::ruleFor(Builtin builtin) const {
  for (const auto family : {mathRule, bitRule, waveRule, barrierRule, stageRule, resourceRule, rayRule, inlineRule})
    if (const Rule rule = family(builtin); rule.handler)
      return rule;
  return {};
}

} // namespace dxilc::lower::vulkan
