// The rules for the attributes of `vk`.

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"

namespace dxilc::sema {

namespace {

bool isSpecializable(const Variable& variable) {
  const Type* type = variable.type;
  return type->is(TypeKind::Scalar) && variable.initializer;
}

/// What a global must be to have an attribute. Nothing if it is that.
std::string_view unmetNeedOf(AttributeKind kind, const Variable& variable) {
  using enum AttributeKind;
  const Type* type = variable.type;
  const Type* inner = type->innermost();
  const bool isUniform = variable.storage == Storage::Uniform;
  const auto unless = [](bool isMet, std::string_view need) { return isMet ? std::string_view() : need; };
  switch (kind) {
  case VkBinding: return unless(isUniform && holdsHandles(type), "a resource");
  case VkCounterBinding:
    return unless(inner->is(ObjectClass::Uav) && argumentsOf(inner->object) == ObjectArguments::Element,
                  "a structured buffer that can be written");
  case VkCombinedImageSampler:
    return unless(inner->is(ObjectClass::Sampler) || (inner->is(TypeKind::Object) && isReadOnlyTexture(inner->object)),
                  "a texture or a sampler");
  case VkImageFormat:
    return unless(inner->isResource() && argumentsOf(inner->object) == ObjectArguments::Texel,
                  "a texture or a typed buffer");
  case VkInputAttachmentIndex: return unless(isSubpassInput(inner), "a subpass input");
  case VkPushConstant:
  case VkShaderRecordExt:
  case VkShaderRecordNv:
    return unless(isUniform && (type->is(TypeKind::Struct) || type->is(ObjectKind::ConstantBuffer)),
                  "a struct or a ConstantBuffer that is not static");
  case VkConstantId:
    return unless(isUniform && isSpecializable(variable), "a scalar that has a value and is not static");
  case VkBuiltinInput:
    return unless(variable.storage == Storage::Static && variable.modifiers.has(Modifier::Const), "a 'static const'");
  case VkBuiltinOutput: return unless(variable.storage == Storage::Static, "a 'static'");
  default: return {};
  }
}

std::string spellWrittenArgument(Context& cx, const syntax::TemplateArgument& argument, const Type* resource) {
  if (const auto* name = argument.value ? argument.value->tryAs<syntax::NameExpr>() : nullptr)
    return std::string(cx.text(name->name.symbol));
  if (!argument.type)
    return std::to_string(resource->count);
  const syntax::Name& name = argument.type->name;
  const bool isOneWord = !name.arguments && !name.scope && argument.type->modifiers.empty();
  return isOneWord || !resource->element ? std::string(cx.text(name.symbol)) : spell(resource->element);
}

std::string_view spellWrittenType(Context& cx, const syntax::Name& name, const Type* resource) {
  if (!name.arguments || name.arguments->empty())
    return cx.text(name.symbol);
  std::string text(cx.text(name.symbol));
  for (char separator = '<'; const syntax::TemplateArgument& argument : *name.arguments)
    text.append(1, std::exchange(separator, ',')).append(spellWrittenArgument(cx, argument, resource));
  return cx.arena.save(text + '>');
}

} // namespace

void checkVulkanGlobal(Context& cx, const syntax::VariableDecl& decl, const Variable& variable,
                       Variable::Global& global) {
  if (isError(variable.type))
    return;
  for (const Attribute& attribute : variable.attributes)
    if (const std::string_view need = unmetNeedOf(attribute.kind, variable); !need.empty())
      cx.error(attribute.loc, "'{}' applies only to {}", spellingOf(attribute.kind), need);
  if (variable.type->innermost()->isResource())
    global.writtenType = spellWrittenType(cx, decl.type->name, variable.type->innermost());
}

void noteRequirements(Context& cx, const Type* type, Attributes attributes) {
  constexpr i64 vulkanMemoryModel = 5345;
  for (const Attribute& attribute : attributes) {
    if (attribute.kind != AttributeKind::VkCapability && attribute.kind != AttributeKind::VkExtension)
      continue;
    if (cx.at.isGeneric || (type && isError(type)))
      return;
    cx.program.asksForVulkanMemoryModel |= attribute.arguments[0].integer == vulkanMemoryModel;
    const auto append = [&](Attributes& list) {
      SmallVector<Attribute> longer(list.begin(), list.end());
      longer.push_back(attribute);
      cx.spend(longer.size(), attribute.loc);
      list = cx.arena.copy(longer);
    };
    if (const Type* inner = type ? type->innermost() : nullptr;
        inner && inner->is(ObjectClass::Spirv) && isInlineSpirv(inner->object))
      append(inner->element->record->scope->record->attributes);
    else if (cx.at.inBlock && cx.at.body->function)
      append(cx.at.body->function->attributes);
    else
      cx.program.requirements.push_back(attribute);
  }
}

} // namespace dxilc::sema
