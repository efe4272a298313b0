#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

std::optional<size_t> positionAmong(TemplateParameters parameters, const syntax::Name& name) {
  for (size_t i = 0; i < parameters.size() && !name.scope; ++i)
    if (parameters[i].name == name.symbol)
      return i;
  return std::nullopt;
}

const syntax::Name* bareName(const syntax::Expr* expr) {
  const auto* name = expr ? expr->tryAs<syntax::NameExpr>() : nullptr;
  return name ? &name->name : nullptr;
}

i32 weighArguments(TemplateParameters parameters, const syntax::Name& name);

/// Counts the parts of a written type that are not free.
i32 weighType(TemplateParameters parameters, const syntax::TypeSpec& spec) {
  return (positionAmong(parameters, spec.name) ? 0 : 1) + static_cast<i32>(spec.dimensions.size()) +
         (spec.name.scope ? 0 : weighArguments(parameters, spec.name));
}

i32 weighArguments(TemplateParameters parameters, const syntax::Name& name) {
  i32 weight = 0;
  for (const syntax::TemplateArgument& argument :
       name.arguments ? *name.arguments : syntax::List<syntax::TemplateArgument>()) {
    const syntax::Name* value = bareName(argument.value);
    weight += argument.type                                ? weighType(parameters, *argument.type)
              : value && positionAmong(parameters, *value) ? 0
                                                           : 1;
  }
  return weight;
}

} // namespace

Deduction::Deduction(Context& cx, Scope* scope, TemplateParameters parameters, TemplateValueList& values)
    : cx_(cx), scope_(scope), parameters_(parameters), values_(values), explicitCount_(values.size()) {
  values.resize(std::max(values.size(), parameters.size()));
}

void Deduction::bind(const syntax::Name& name, const TemplateValue& value) {
  const std::optional<size_t> position = positionAmong(parameters_, name);
  if (!position || *position < explicitCount_)
    return;
  TemplateValue& known = values_[*position];
  if (!known.isSet())
    known = value;
  else if (known.isType() && value.isType() ? known.type->plain != value.type->plain : known != value)
    consistent_ = false;
}

void Deduction::matchDimensions(syntax::List<const syntax::Expr*> dimensions, const Type*& type) {
  for (const syntax::Expr* size : dimensions) {
    if (!type || !type->is(TypeKind::Array)) {
      type = nullptr;
      return;
    }
    if (const syntax::Name* name = bareName(size))
      bind(*name, {cx_.types.scalar(Scalar::UInt), nullptr, true, {type->count}});
    type = type->element;
  }
}

void Deduction::matchParameter(const syntax::VariableDecl& parameter, const Type* type) {
  matchDimensions(parameter.dimensions, type);
  if (type)
    matchType(*parameter.type, type);
}

void Deduction::matchType(const syntax::TypeSpec& spec, const Type* type) {
  matchDimensions(spec.dimensions, type);
  if (type)
    matchName(spec.name, type);
}

void Deduction::matchName(const syntax::Name& name, const Type* type) {
  if (!name.arguments)
    return bind(name, {asArgument(cx_, type)});
  const Nested nested(cx_, name.loc, 4);
  if (positionAmong(parameters_, name)) {
    const Scope* instance = type->record ? type->record->scope : nullptr;
    if (instance && instance->pattern) {
      bind(name, {.pattern = instance->pattern});
      matchArguments(*name.arguments, instance->arguments);
    }
    return;
  }
  Entity entity;
  {
    // A scope that depends on the parameters does not resolve, and nothing is deduced from it.
    const Trial trial(cx_, scope_);
    entity = resolveName(cx_, name, Wanted::TypeOrNamespace);
  }
  if (entity.is(EntityKind::TypeTemplate) && entity.pattern->declaration->inner->is<syntax::TypedefDecl>())
    return matchAlias(*entity.pattern, name, type);
  const TemplateValueList values = argumentsOfType(entity, type);
  matchArguments(*name.arguments, asSpan(values));
}

void Deduction::matchAlias(const Template& alias, const syntax::Name& name, const Type* type) {
  TemplateValueList values;
  Deduction inner(cx_, alias.scope, alias.declaration->parameters, values);
  inner.matchType(*alias.declaration->inner->as<syntax::TypedefDecl>().type, type);
  consistent_ &= inner.consistent_;
  matchArguments(*name.arguments, asSpan(values));
}

/// The arguments for which the entity, as a template, gives the type. Nothing if it cannot.
TemplateValueList Deduction::argumentsOfType(const Entity& entity, const Type* type) const {
  auto number = [&](u32 value) { return TemplateValue{cx_.types.scalar(Scalar::Int), nullptr, true, {value}}; };
  if (entity.is(EntityKind::BuiltinTemplate)) {
    const TemplateValue element{cx_.types.scalar(type->scalar)};
    if (entity.builtinTemplate == BuiltinTemplate::Vector && type->is(TypeKind::Vector))
      return {element, number(type->columns)};
    if (entity.builtinTemplate == BuiltinTemplate::Matrix && type->is(TypeKind::Matrix))
      return {element, number(type->rows), number(type->columns)};
  }
  if (entity.is(EntityKind::ObjectTemplate) && type->is(entity.object))
    return {type->element ? TemplateValue{type->element} : number(type->count),
            number(type->element ? type->count : type->queryFlags)};
  const Record* own = entity.is(EntityKind::Type) ? entity.type->record : nullptr;
  const Template* pattern = entity.is(EntityKind::TypeTemplate) ? entity.pattern
                            : own && own->scope                 ? own->scope->pattern
                                                                : nullptr;
  for (; pattern && type && type->record && type->record->scope; type = type->record->base)
    if (const Scope* scope = type->record->scope; scope->pattern == pattern)
      return {scope->arguments.begin(), scope->arguments.end()};
  return {};
}

void Deduction::matchArguments(syntax::List<syntax::TemplateArgument> written, TemplateValues values) {
  for (size_t i = 0; i < std::min(written.size(), values.size()); ++i) {
    if (written[i].type && values[i].isType())
      matchType(*written[i].type, values[i].type);
    else if (const syntax::Name* name = written[i].type ? &written[i].type->name : bareName(written[i].value);
             name && values[i].isSet())
      bind(*name, values[i]);
  }
}

i32 specificity(const syntax::TemplateDecl& decl) {
  constexpr i32 fixedPartWeight = 64;
  i32 weight = weighArguments(decl.parameters, decl.inner->name);
  if (const auto* function = decl.inner->tryAs<syntax::FunctionDecl>())
    for (const syntax::VariableDecl* parameter : function->parameters)
      weight += weighType(decl.parameters, *parameter->type) + static_cast<i32>(parameter->dimensions.size());
  return weight * fixedPartWeight - static_cast<i32>(decl.parameters.size());
}

} // namespace dxilc::sema
