// Lets vectors, matrices, objects and the types of functions take part in templates as a user's instances do.

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

Template* findBuiltinTemplate(Context& cx, u32 key, std::string_view name, const Entity& entity) {
  Template*& pattern = cx.builtinTemplates[key];
  return pattern ? pattern : pattern = cx.arena.make<Template>(Template{.name = name, .builtin = entity});
}

TemplateValue numericTemplate(Context& cx, BuiltinTemplate which) {
  Entity entity = Entity::of(EntityKind::BuiltinTemplate);
  entity.builtinTemplate = which;
  return {.pattern = builtinTemplateOf(cx, entity)};
}

TemplateValue builtinNumber(Context& cx, u32 value) {
  return TemplateValue::ofNumber(cx.types.scalar(Scalar::Int), {value});
}

/// For Vulkan, a buffer's matrix keeps an orientation that is written, but takes none from `#pragma pack_matrix`.
const Type* orientedArgument(Context& cx, const syntax::TemplateArgument& argument) {
  if (!argument.type)
    return typeOfArgument(cx, argument);
  syntax::TypeSpec spec = *argument.type;
  spec.packing = syntax::MatrixPacking::Unset;
  return resolveType(cx, spec);
}

TemplateValueList partsOfObject(Context& cx, const Type* type) {
  const ObjectArguments form = argumentsOf(type->object);
  if (form == ObjectArguments::None)
    return {};
  TemplateValueList parts{TemplateValue{.pattern = objectTemplateOf(cx, type->object)}};
  if (form == ObjectArguments::List) {
    std::ranges::copy(type->element->record->scope->arguments, std::back_inserter(parts));
    return parts;
  }
  if (form == ObjectArguments::Matrix) {
    const ops::MatrixType matrix = matrixTypeOf(type);
    for (const u32 number : {static_cast<u32>(matrix.component), matrix.rows, matrix.columns,
                             static_cast<u32>(matrix.use), static_cast<u32>(matrix.scope)})
      parts.push_back(builtinNumber(cx, number));
    return parts;
  }
  if (type->element)
    parts.push_back({type->element});
  if (form != ObjectArguments::Texel && form != ObjectArguments::Element)
    parts.push_back(builtinNumber(cx, type->count));
  if (form == ObjectArguments::Flags)
    parts.push_back(builtinNumber(cx, type->queryFlags));
  return parts;
}

} // namespace

Template* builtinTemplateOf(Context& cx, const Entity& entity) {
  constexpr std::string_view names[] = {"vector", "matrix", "is_same", "ext_result_id"};
  if (entity.is(EntityKind::ObjectTemplate))
    return findBuiltinTemplate(cx, std::size(names) + static_cast<u32>(entity.object), nameOf(entity.object), entity);
  const auto which = static_cast<u32>(entity.builtinTemplate);
  return findBuiltinTemplate(cx, which, names[which], entity);
}

Template* objectTemplateOf(Context& cx, ObjectKind kind) {
  Entity entity = Entity::of(EntityKind::ObjectTemplate);
  entity.object = kind;
  return builtinTemplateOf(cx, entity);
}

const Type* recordOfArguments(Context& cx, Template& pattern, TemplateValues values, SourceLoc loc) {
  const auto [instance, isNew] = findInstance(cx, pattern, values, loc);
  if (isNew)
    instance->entity.type = makeRecordInstance(cx, *instance, loc);
  return instance->entity.type;
}

const Type* applyBuiltinTemplate(Context& cx, const Entity& entity, const syntax::Name& name) {
  TemplateValueList values;
  if (!resolveTemplateArguments(cx, name, values))
    return cx.types.error();
  for (TemplateValue& value : values) {
    chooseTypeOrTemplate(cx, false, value, name.loc);
    if (value.isDependent() && !isDependent(value.type))
      return value.type;
  }
  if (anyDependent(asSpan(values)))
    return dependentInstance(cx, {.pattern = builtinTemplateOf(cx, entity)}, asSpan(values));
  if (cx.options.target.isVulkan() && entity.is(EntityKind::ObjectTemplate) && !values.empty() && values[0].isType() &&
      values[0].type->is(TypeKind::Matrix))
    values[0].type = orientedArgument(cx, name.arguments->front());
  return entity.is(EntityKind::ObjectTemplate)
             ? resolveObjectType(cx, entity.object, name, asSpan(values))
             : resolveBuiltinTemplate(cx, entity.builtinTemplate, name, asSpan(values));
}

const Type* makeFunctionType(Context& cx, TemplateValues signature, SourceLoc loc) {
  Template* pattern = findBuiltinTemplate(cx, ~0U, "function", {});
  if (anyDependent(signature))
    return dependentInstance(cx, {.pattern = pattern}, signature);
  return recordOfArguments(cx, *pattern, signature, loc);
}

TemplateValueList partsOfInstance(Context& cx, const Type* type) {
  if (const Term* term = termOf(cx, type); term && term->kind == Term::Kind::Instance)
    return {term->parts.begin(), term->parts.end()};
  if (type->is(TypeKind::Vector))
    return {numericTemplate(cx, BuiltinTemplate::Vector),
            {cx.types.scalar(type->scalar)},
            builtinNumber(cx, type->columns)};
  if (type->is(TypeKind::Matrix))
    return {numericTemplate(cx, BuiltinTemplate::Matrix),
            {cx.types.scalar(type->scalar)},
            builtinNumber(cx, type->rows),
            builtinNumber(cx, type->columns)};
  if (type->is(TypeKind::Object))
    return partsOfObject(cx, type);
  const Scope* scope = type->record ? type->record->scope : nullptr;
  if (!scope || !scope->pattern)
    return {};
  TemplateValueList parts{TemplateValue{.pattern = scope->pattern}};
  parts.insert(parts.end(), scope->arguments.begin(), scope->arguments.end());
  return parts;
}

} // namespace dxilc::sema
