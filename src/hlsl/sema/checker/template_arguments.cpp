#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

/// Longer names are cut, since a few nested templates can make one of any length.
constexpr size_t longestArgumentList = 4096;

const syntax::Name* bareNameOf(const syntax::Expr& expr) {
  const auto* name = expr.tryAs<syntax::NameExpr>();
  return name ? &name->name : nullptr;
}

Entity entityOfValue(Context& cx, const syntax::TemplateParameter& parameter, const TemplateValue& value) {
  if (value.isNumber)
    return Entity::ofConstant(
        make<ConstantExpr>(cx, parameter.loc, value.type, Numbers(cx.nodes.make<Number>(value.number), 1)));
  if (parameter.type)
    return Entity::ofConstant(unknownValue(cx, value.type, parameter.loc));
  if (value.pattern && value.pattern->builtin)
    return value.pattern->builtin;
  Entity entity = Entity::ofType(value.type, value.qualifiers);
  if (value.pattern) {
    entity.kind = EntityKind::TypeTemplate;
    entity.pattern = value.pattern;
  }
  return entity;
}

void bindParameter(Context& cx, Scope* scope, const syntax::TemplateParameter& parameter, const TemplateValue& value) {
  Entity entity = entityOfValue(cx, parameter, value);
  entity.loc = parameter.loc;
  scope->isDependent |= value.isDependent();
  declareIn(cx, scope, parameter.name, entity);
}

/// The argument that a name gives, which was found to be a type or a template of types.
TemplateValue valueOfTypeName(Context& cx, const Entity& entity, const syntax::Name& name) {
  if (!name.arguments && entity.is(EntityKind::TypeTemplate))
    return valueOfTemplate(cx, *entity.pattern);
  if (!name.arguments && (entity.is(EntityKind::ObjectTemplate) || entity.is(EntityKind::BuiltinTemplate)))
    return {.pattern = builtinTemplateOf(cx, entity)};
  const WrittenType written = resolveNamedType(cx, entity, name);
  return TemplateValue::ofType(written.type, written.qualifiers);
}

TemplateValue valueOfSpec(Context& cx, const syntax::TypeSpec& spec) {
  const bool isOnlyName = spec.name.symbol != Symbol::Empty && !spec.name.arguments && spec.modifiers.empty() &&
                          spec.dimensions.empty() && !spec.typeOf && !spec.parameters;
  if (isOnlyName)
    return valueOfTypeName(cx, entityOfSpec(cx, spec), spec.name);
  checkModifiers(cx, spec, DeclPlace::BareType, spec.loc);
  const WrittenType written = resolveWrittenType(cx, spec);
  return TemplateValue::ofType(written.type, written.qualifiers);
}

/// The parser cannot always tell whether a name is a type, so `name[2][3]` may be that of an array.
struct IndexedName {
  explicit IndexedName(const syntax::Expr* expr) {
    for (; expr->is<syntax::IndexExpr>(); expr = expr->as<syntax::IndexExpr>().object)
      indices.push_back(expr->as<syntax::IndexExpr>().index);
    std::ranges::reverse(indices);
    name = bareNameOf(*expr);
  }

  bool isType(const Entity& entity) const {
    return entity.isTypeOrNamespace() && (indices.empty() || !entity.is(EntityKind::Dependent));
  }
  TemplateValue asType(Context& cx, const Entity& entity) const {
    const WrittenType element = resolveNamedType(cx, entity, *name);
    return TemplateValue::ofType(applyDimensions(cx, element, asSpan(indices), name->loc), element.qualifiers);
  }
  const Expr* asValue(Context& cx, const Entity& entity) const {
    const Expr* value = useEntity(cx, entity, *name);
    const Nested nested(cx, name->loc, static_cast<u32>(indices.size()));
    for (const syntax::Expr* index : indices)
      value = applySubscript(cx, value, checkExpr(cx, *index), index->loc);
    return value;
  }

  /// Null if the expression is anything else.
  const syntax::Name* name;
  SmallVector<const syntax::Expr*, 2> indices;
};

/// Either the value is known, or there is a number that has yet to prove constant.
struct CheckedArgument {
  TemplateValue value;
  const Expr* number = nullptr;
};

CheckedArgument numberOf(Context& cx, const syntax::Expr& expr, const Expr* value, const DependenceTest& dependence) {
  return dependence.holdsFor(value->type) ? CheckedArgument{{dependentExpression(cx, expr)}}
                                          : CheckedArgument{{}, value};
}

CheckedArgument checkNumber(Context& cx, const syntax::Expr& expr) {
  if (const Type* known = findDependentExpression(cx, expr))
    return {{known}};
  const DependenceTest dependence(cx);
  return numberOf(cx, expr, checkExpr(cx, expr), dependence);
}

TemplateValue finishNumber(Context& cx, const syntax::Expr& expr, const CheckedArgument& checked,
                           std::string_view what) {
  if (!checked.number)
    return checked.value;
  const ConstantExpr* number = requireIntegerConstant(cx, expr, checked.number, what);
  return number ? TemplateValue::ofNumber(number->type, number->components.front()) : TemplateValue();
}

CheckedArgument checkTemplateArgument(Context& cx, const syntax::TemplateArgument& argument) {
  if (argument.type)
    return {valueOfSpec(cx, *argument.type)};
  const syntax::Expr& expr = *argument.value;
  const IndexedName written(&expr);
  if (!written.name || findDependentExpression(cx, expr))
    return checkNumber(cx, expr);
  const DependenceTest dependence(cx);
  const Entity entity = resolveName(cx, *written.name);
  if (!written.isType(entity))
    return numberOf(cx, expr, written.asValue(cx, entity), dependence);
  return {written.indices.empty() ? valueOfTypeName(cx, entity, *written.name) : written.asType(cx, entity)};
}

TemplateValue finishTemplateArgument(Context& cx, const syntax::TemplateArgument& argument,
                                     const CheckedArgument& checked) {
  TemplateValue value =
      argument.type ? checked.value : finishNumber(cx, *argument.value, checked, "a template argument");
  if (value.isDependent() && !isDependent(value.type))
    return {};
  if (value.isType())
    value.type = asArgument(cx, value.type);
  return value;
}

bool fitParameter(Context& cx, const syntax::TemplateParameter& parameter, TemplateValue& value, SourceLoc loc) {
  if (!parameter.type)
    chooseTypeOrTemplate(cx, parameter.isTemplate, value, loc);
  if (value.isDependent())
    return isDependent(value.type);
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
  if (isError(type))
    return isDependent(type);
  if ((!type->is(TypeKind::Scalar) && !type->is(TypeKind::Enum)) || isFloat(type->scalar)) {
    cx.error(parameter.loc, "a template parameter cannot be of type '{}'", spell(type));
    return false;
  }
  value = TemplateValue::ofNumber(type, convertNumber(value.number, value.type->scalar, type->scalar));
  return true;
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
  if (!type->element || isInlineSpirv(type->object))
    return spell(type);
  const std::string count = type->count == 0 ? "" : ", " + std::to_string(type->count);
  return std::string(nameOf(type->object)) + closeArguments(spellArgument(type->element) + count);
}

} // namespace

const Type* typeOfArgument(Context& cx, const syntax::TemplateArgument& argument) {
  if (argument.type)
    return resolveType(cx, *argument.type);
  const IndexedName written(argument.value);
  const Entity entity = written.name ? lookUp(cx, *written.name).entity : Entity();
  if (entity.is(EntityKind::Failed))
    return cx.types.error();
  return written.isType(entity) ? written.asType(cx, entity).type : nullptr;
}

const Type* typeOfOperand(Context& cx, const syntax::TemplateArgument& operand) {
  if (operand.type)
    return resolveType(cx, *operand.type);
  const auto* paren = operand.value->tryAs<syntax::ParenExpr>();
  const IndexedName written(paren ? paren->inner : operand.value);
  if (!written.name)
    return checkExpr(cx, *operand.value)->type;
  const Entity entity = resolveName(cx, *written.name);
  return written.isType(entity) ? written.asType(cx, entity).type : written.asValue(cx, entity)->type;
}

void chooseTypeOrTemplate(Context& cx, bool wantsTemplate, TemplateValue& value, SourceLoc loc) {
  const Scope* instance = value.isType() ? membersOf(cx, value.type) : nullptr;
  if (wantsTemplate && instance && instance->pattern && instance->pattern->scope)
    value = {.pattern = instance->pattern};
  if (!wantsTemplate && value.pattern) {
    const syntax::Name name{cx.intern(value.pattern->name), loc};
    const WrittenType written = resolveNamedType(cx, entityOfValue(cx, {}, value), name);
    value = TemplateValue::ofType(written.type, written.qualifiers);
  }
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

TemplateValue resolveNumber(Context& cx, const syntax::Expr& expr, std::string_view what) {
  return finishNumber(cx, expr, checkNumber(cx, expr), what);
}

TemplateValue resolveTemplateArgument(Context& cx, const syntax::TemplateArgument& argument) {
  return finishTemplateArgument(cx, argument, checkTemplateArgument(cx, argument));
}

bool resolveArgumentsIfKnown(Context& cx, const syntax::Name& name, TemplateValueList& values) {
  if (!name.arguments)
    return true;
  const Nested nested(cx, name.loc, 2);
  SmallVector<CheckedArgument, 4> checked;
  for (const syntax::TemplateArgument& argument : *name.arguments)
    checked.push_back(checkTemplateArgument(cx, argument));
  if (std::ranges::any_of(checked, &TemplateValue::isDependent, &CheckedArgument::value))
    return false;
  for (size_t i = 0; i < checked.size(); ++i)
    values.push_back(finishTemplateArgument(cx, (*name.arguments)[i], checked[i]));
  return std::ranges::all_of(values, &TemplateValue::isSet);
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
  scope->isSubstituted = true;
  scope->arguments = cx.arena.copy(values);
  for (size_t i = 0; i < std::min(parameters.size(), values.size()); ++i)
    bindParameter(cx, scope, parameters[i], values[i]);
  return scope;
}

Scope* bindUnknowns(Context& cx, Scope* parent, TemplateParameters parameters) {
  TemplateValueList values;
  for (u32 i = 0; i < parameters.size(); ++i)
    values.push_back({dependentParameter(cx, parent->level, i)});
  Scope* scope = bindParameters(cx, parent, parameters, asSpan(values));
  scope->isSubstituted = parent->isSubstituted;
  scope->level += parameters.empty() ? 0 : 1;
  return scope;
}

bool completeArguments(Context& cx, const Definition& definition, std::span<const Definition> defaults,
                       TemplateValueList& values, SourceLoc loc) {
  const TemplateParameters parameters = definition.written->parameters;
  const std::string_view name = cx.text(definition.written->name.symbol);
  if (values.size() > parameters.size()) {
    cx.error(loc, "too many template arguments for '{}'", name);
    return false;
  }
  values.resize(parameters.size());
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i].isDependent() || (values[i].isType() && !parameters[i].type && !parameters[i].isTemplate))
      continue;
    if (!values[i].isSet() && (defaults.empty() || !defaults[i].written)) {
      cx.error(loc, "too few template arguments for '{}'", name);
      return false;
    }
    const Definition& source = values[i].isSet() ? definition : defaults[i];
    const syntax::TemplateParameter& parameter = source.written->parameters[i];
    const Nested nested(cx, loc, 2);
    const Excursion excursion(cx, bindParameters(cx, source, asSpan(values).first(i)));
    if (!values[i].isSet())
      values[i] = resolveTemplateArgument(cx, parameter.defaultValue);
    if (!values[i].isSet() || !fitParameter(cx, parameter, values[i], loc))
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
      list += value.pattern ? std::string(value.pattern->name)
                            : (value.qualifiers.isConst ? "const " : "") + spellArgument(value.type) +
                                  (value.qualifiers.isReference ? " &" : "");
  }
  return closeArguments(list.substr(0, longestArgumentList));
}

} // namespace dxilc::sema
