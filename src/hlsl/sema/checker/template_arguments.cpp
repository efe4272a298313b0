#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

/// Longer names are cut, since a few nested templates can make one of any length.
constexpr size_t longestArgumentList = 4096;

/// What an argument that is only a name stands for. Reports nothing about the last part of the name.
Entity entityOfArgument(Context& cx, const syntax::Name& name) {
  if (!name.scope)
    return findUnqualified(cx, name.symbol);
  Scope* scope = resolveScope(cx, *name.scope);
  return scope ? findMember(cx, scope, name.symbol) : Entity::ofType(cx.types.error());
}

const syntax::Name* nameOfArgument(const syntax::TemplateArgument& argument) {
  if (argument.type)
    return &argument.type->name;
  const auto* name = argument.value->tryAs<syntax::NameExpr>();
  return name ? &name->name : nullptr;
}

void bindParameter(Context& cx, Scope* scope, const syntax::TemplateParameter& parameter, const TemplateValue& value) {
  Entity entity = Entity::ofType(value.type, parameter.loc);
  if (value.isNumber) {
    entity = Entity::ofConstant(
        make<ConstantExpr>(cx, parameter.loc, value.type, Numbers(cx.arena.make<Number>(value.number), 1)),
        parameter.loc);
  } else if (value.pattern) {
    entity.kind = EntityKind::TypeTemplate;
    entity.pattern = value.pattern;
  }
  if (value.isSet())
    declareIn(cx, scope, parameter.name, entity);
}

bool fitParameter(Context& cx, const syntax::TemplateParameter& parameter, TemplateValue& value, SourceLoc loc) {
  // A template whose parameters all have defaults is a type too.
  if (value.pattern && !parameter.isTemplate && !parameter.type)
    value = {instantiate(cx, *value.pattern, {value.pattern->declaration->name.symbol, loc}).type};
  if (value.isNumber != (parameter.type != nullptr) || (value.pattern != nullptr) != parameter.isTemplate) {
    cx.error(loc, "the argument for '{}' must be a {}", cx.text(parameter.name),
             parameter.type         ? "number"
             : parameter.isTemplate ? "template"
                                    : "type");
    return false;
  }
  if (!value.isNumber)
    return true;
  const Type* type = resolveType(cx, *parameter.type);
  if ((!type->is(TypeKind::Scalar) && !type->is(TypeKind::Enum)) || isFloat(type->scalar)) {
    if (!isError(type))
      cx.error(parameter.loc, "a template parameter cannot be of type '{}'", spell(type));
    return false;
  }
  value.number = convertNumber(value.number, value.type->scalar, type->scalar);
  value.type = type;
  return true;
}

const syntax::TemplateArgument* defaultOf(const syntax::TemplateDecl& decl, size_t position) {
  if (position >= decl.parameters.size())
    return nullptr;
  const syntax::TemplateArgument& argument = decl.parameters[position].defaultValue;
  return argument.type || argument.value ? &argument : nullptr;
}

std::string_view cSpelling(Scalar scalar) {
  switch (scalar) {
  case Scalar::Int16: return "short";
  case Scalar::UInt16: return "unsigned short";
  case Scalar::UInt: return "unsigned int";
  case Scalar::Int64: return "long long";
  case Scalar::UInt64: return "unsigned long long";
  default: return nameOf(scalar);
  }
}

std::string closeArguments(const std::string& list) { return "<" + list + (list.ends_with('>') ? " >" : ">"); }

std::string spellArgument(const Type* type) {
  std::string scalar(cSpelling(type->scalar));
  const std::string columns = std::to_string(type->columns);
  switch (type->kind) {
  case TypeKind::Scalar: return scalar;
  case TypeKind::Vector: return "vector<" + scalar + ", " + columns + ">";
  case TypeKind::Matrix: return "matrix<" + scalar + ", " + std::to_string(type->rows) + ", " + columns + ">";
  case TypeKind::Array:
    return spellArgument(type->innermost()) + " " + spell(type).substr(spell(type->innermost()).size());
  default: break;
  }
  if (!type->element)
    return spell(type);
  const std::string count = type->count == 0 ? "" : ", " + std::to_string(type->count);
  return std::string(nameOf(type->object)) + closeArguments(spellArgument(type->element) + count);
}

} // namespace

const Type* typeOfArgument(Context& cx, const syntax::TemplateArgument& argument) {
  if (argument.type)
    return resolveType(cx, *argument.type);
  const syntax::Name* name = nameOfArgument(argument);
  const Entity entity = name ? entityOfArgument(cx, *name) : Entity();
  return entity.isTypeOrNamespace() ? typeOfEntity(cx, entity, *name) : nullptr;
}

const Type* asArgument(Context& cx, const Type* type) {
  if (type->is(TypeKind::Array))
    return cx.types.withElement(type, asArgument(cx, type->element));
  if (type->orientation == Orientation::Default)
    return type;
  Type stripped = *type;
  stripped.orientation = Orientation::Default;
  return cx.types.intern(stripped);
}

TemplateValue resolveTemplateArgument(Context& cx, const syntax::TemplateArgument& argument) {
  if (const syntax::Name* bare = nameOfArgument(argument); bare && bare->isSimple())
    if (const Entity named = findUnqualified(cx, bare->symbol); named.is(EntityKind::TypeTemplate))
      return {.pattern = named.pattern};
  if (argument.type)
    checkModifiers(cx, *argument.type, DeclPlace::BareType, argument.type->loc);
  const syntax::Name* name = argument.type ? nullptr : nameOfArgument(argument);
  const Entity entity = name ? entityOfArgument(cx, *name) : Entity();
  if (argument.type || entity.isTypeOrNamespace()) {
    const Type* type = argument.type ? resolveType(cx, *argument.type) : typeOfEntity(cx, entity, *name);
    return {isError(type) ? nullptr : asArgument(cx, type)};
  }
  // A second look-up would double the work at each level of `A<A<1>::n>::n`.
  const Expr* value = entity ? useEntity(cx, entity, *name) : checkExpr(cx, *argument.value);
  const ConstantExpr* number = requireIntegerConstant(cx, *argument.value, value, "a template argument");
  return number ? TemplateValue{number->type, nullptr, true, number->components.front()} : TemplateValue();
}

bool resolveTemplateArguments(Context& cx, const syntax::Name& name, TemplateValueList& values) {
  if (!name.arguments)
    return true;
  const Nested nested(cx, name.loc, 2);
  for (const syntax::TemplateArgument& argument : *name.arguments) {
    values.push_back(resolveTemplateArgument(cx, argument));
    if (!values.back().isSet())
      return false;
  }
  return true;
}

Scope* bindParameters(Context& cx, Scope* parent, TemplateParameters parameters, TemplateValues values) {
  Scope* scope = cx.makeScope(ScopeKind::TemplateParameters, parent, "");
  for (size_t i = 0; i < std::min(parameters.size(), values.size()); ++i)
    bindParameter(cx, scope, parameters[i], values[i]);
  return scope;
}

bool completeArguments(Context& cx, const syntax::TemplateDecl& decl, const Template& pattern,
                       TemplateValueList& values, SourceLoc loc) {
  if (values.size() > decl.parameters.size()) {
    cx.error(loc, "too many template arguments for '{}'", cx.text(decl.name.symbol));
    return false;
  }
  values.resize(decl.parameters.size());
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i].isType() && !decl.parameters[i].type && !decl.parameters[i].isTemplate)
      continue;
    const bool isPrimary = &decl == pattern.declaration;
    const syntax::TemplateDecl& source = !values[i].isSet() && isPrimary && !defaultOf(decl, i) ? *pattern.first : decl;
    const Excursion excursion(cx, bindParameters(cx, pattern.scope, source.parameters, asSpan(values).first(i)));
    if (const syntax::TemplateArgument* fallback = defaultOf(source, i); fallback && !values[i].isSet())
      values[i] = resolveTemplateArgument(cx, *fallback);
    else if (!values[i].isSet())
      cx.error(loc, "too few template arguments for '{}'", cx.text(decl.name.symbol));
    if (!values[i].isSet() || !fitParameter(cx, source.parameters[i], values[i], loc))
      return false;
  }
  return true;
}

std::string spellArguments(TemplateValues values) {
  std::string list;
  for (const TemplateValue& value : values) {
    list += list.empty() ? "" : ", ";
    if (value.isNumber && value.type->scalar == Scalar::Bool)
      list += value.number.bits != 0 ? "true" : "false";
    else if (value.isNumber)
      list += std::to_string(value.number.integer());
    else
      list += value.type ? spellArgument(value.type) : "template";
  }
  return closeArguments(list.substr(0, longestArgumentList));
}

} // namespace dxilc::sema
