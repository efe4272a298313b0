#include "generator/names/uses.h"

#include "generator/text.h"

namespace dxilc::generator::names {
namespace {

using Kind = Entity::Kind;

std::string valueOf(std::string_view type) {
  return type == "int" ? "1" : type == "float" ? "1.0f" : joined({"$(", type, "$)"});
}

bool isOperator(const Entity& function) { return function.name.starts_with("operator"); }

} // namespace

std::string inAngles(std::string_view list) {
  return joined({list.starts_with('$') ? "< " : "<", list, list.ends_with('>') ? " >" : ">"});
}

Uses::Uses(Random& random, Scopes& scopes) : random_(random), scopes_(scopes) {
  const std::vector<std::string_view> choices[] = {{"class"},          {"class"},        {"class"}, {"class"},
                                                   {"class", "class"}, {"class", "int"}, {"int"},   {"uint"},
                                                   {"class", "class"}, {"int", "int"}};
  for (TemplateFamily& family : families_)
    family.parameters = random_.anyOf(choices);
}

std::string Uses::asQualifier(const Entity& scope, int depth) {
  return scope.parent == nullptr ? "$::" : nameOf(scope, depth) + "::";
}

std::string Uses::qualifierOf(const Entity& entity, int depth) {
  if (entity.isLocal || (scopes_.isVisible(entity) ? !random_.oneIn(4) : random_.oneIn(16)))
    return "";
  const Entity* scope = nullptr;
  if (depth > 0)
    scope = scopes_.any([&](const Entity& each) {
      return (each.isType() || each.kind == Kind::Namespace) && each.reaches(*entity.parent);
    });
  return asQualifier(scope != nullptr ? *scope : *entity.parent, depth - 1);
}

std::string Uses::nameOf(const Entity& entity, int depth) {
  if (!entity.isTemplate)
    return qualifierOf(entity, depth) + entity.name;
  const Entity* record = scopes_.enclosing(Kind::Struct);
  const bool isInjected = entity.kind == Kind::Struct && record != nullptr && record->reaches(entity);
  // Where C++ refuses a template's bare name, HLSL takes it to mean the default arguments.
  if (scopes_.current->isWithin(entity) || (isInjected && random_.oneIn(2)))
    return entity.name + (&entity == deriving_ && entity.hasDefault ? "<>" : "");
  const std::string qualifier = qualifierOf(entity, depth);
  const bool mayDepend = !qualifier.empty() && entity.parent->isType() && scopes_.isInTemplate();
  return joined({qualifier, mayDepend ? "template " : "", entity.name, templateArguments(entity, depth)});
}

std::string Uses::nameOfBase(const Entity& base, const Entity& record) {
  deriving_ = &record;
  std::string name = nameOf(base, 1);
  deriving_ = nullptr;
  return name;
}

const Entity* Uses::templateParameter(Kind kind) {
  return scopes_.any([&](const Entity& each) { return each.isTemplateParameter && each.kind == kind; });
}

std::string Uses::typeArgument(int depth) { return joined({random_.oneIn(6) ? "const " : "", type(depth).text}); }

std::string Uses::templateArguments(const Entity& entity, int depth) {
  const TemplateFamily& family = familyOf(entity.name);
  const size_t count = family.parameters.size() - (entity.hasDefault && random_.oneIn(2));
  std::string list;
  for (size_t i = 0, row = random_.below(64); i < count; ++i, row += random_.oneIn(3)) {
    const bool isType = family.parameters[i] == "class";
    const Entity* parameter = templateParameter(isType ? Kind::Alias : Kind::Constant);
    if (parameter != nullptr && !random_.oneIn(3))
      appendToList(list, joined({isType && random_.oneIn(8) ? "const " : "", parameter->name}));
    else if (!family.examples.empty() && !random_.oneIn(4))
      appendToList(list, family.examples[row % family.examples.size()][i].text);
    else
      appendToList(list, isType ? typeArgument(depth - 1) : constant(depth - 1));
  }
  return inAngles(list);
}

std::string Uses::typeName(const Entity& entity, int depth) {
  const std::string name = nameOf(entity, depth);
  const size_t colons = name.find("::");
  const bool isQualified = colons != std::string::npos && !name.starts_with(entity.name + '<');
  return isQualified && entity.parent->isType() && scopes_.isInTemplate() ? "typename " + name : name;
}

Uses::Type Uses::type(int depth) {
  if (const Entity* parameter = templateParameter(Kind::Alias); parameter != nullptr && random_.oneIn(3)) {
    if (random_.oneIn(6))
      return {joined({"typename ", parameter->name, "::", random_.anyOf(memberTypeNames)})};
    return {parameter->name, parameter};
  }
  if (const Entity* variable = scopes_.any([](const Entity& each) { return each.kind == Kind::Object; });
      variable != nullptr && random_.oneIn(8))
    return {joined({"$decltype(", variable->name, ")"}), variable->imports.empty() ? nullptr : variable->imports[0]};
  if (const std::string applied = depth > 0 && random_.oneIn(8) ? appliedTemplate(depth) : ""; !applied.empty())
    return {applied};
  const Entity* entity = scopes_.any([&](const Entity& each) { return each.isType(); });
  if (entity == nullptr || depth < 0 || random_.oneIn(4))
    return {random_.oneIn(2) ? "int" : "float"};
  return {typeName(*entity, depth), entity};
}

std::string Uses::appliedTemplate(int depth) {
  const Entity* argument = scopes_.any([&](const Entity& each) {
    return each.isType() && each.isTemplate && !each.parent->isType() && !scopes_.current->isWithin(each) &&
           familyOf(each.name).parameters == std::vector<std::string_view>{"class"};
  });
  if (argument == nullptr || scopes_.any([](const Entity& each) { return each.name == "Trait"; }) == nullptr)
    return "";
  const std::string list = joined({qualifierOf(*argument, 0), argument->name, ", ", typeArgument(depth - 1)});
  return joined({scopes_.isInTemplate() ? "typename " : "", "Apply", inAngles(list), "::type"});
}

std::string Uses::traitArgument(int depth) {
  const Entity* value = scopes_.any([](const Entity& each) {
    return each.kind == Kind::Object || (each.kind == Kind::Constant && !each.isTemplate);
  });
  switch (random_.below(10)) {
  case 0: return joined({typeArgument(depth), "[", std::to_string(1 + random_.below(3)), "]"});
  case 1: return joined({"int(", typeArgument(depth), ")"});
  case 2: return value != nullptr ? joined({"$decltype(", nameOf(*value, 0), ")"}) : "int";
  default: return typeArgument(depth);
  }
}

std::string Uses::constant(int depth, std::string_view declared) {
  if (depth < 0 || random_.oneIn(8))
    return std::to_string(random_.below(3));
  if (const Entity* trait = scopes_.any([](const Entity& each) { return each.name == "Trait"; });
      trait != nullptr && random_.oneIn(4))
    return joined({"Trait", inAngles(traitArgument(depth)), "::value"});
  const Entity* entity = scopes_.any([&](const Entity& each) {
    return each.kind == Kind::Constant && (each.name != declared || each.parent->kind == Kind::Struct);
  });
  if (entity == nullptr)
    return constant(-1);
  return entity->name == declared ? asQualifier(*entity->parent, depth) + entity->name : nameOf(*entity, depth);
}

/// A variable or a temporary, which probably has the members of `scope`.
Uses::Type Uses::object(const Entity* scope) {
  const auto suits = [&](const Entity& each) { return scope == nullptr || each.reaches(*scope); };
  const Entity* function = scopes_.enclosing(Kind::Function);
  if (function != nullptr && function->isMethod && suits(*function->parent) && random_.oneIn(2))
    return {"$this", function->parent};
  const Entity* variable = scopes_.any([&](const Entity& each) { return each.kind == Kind::Object && suits(each); });
  if (variable != nullptr && !random_.oneIn(4))
    return {variable->name, variable};
  const Entity* entity = scopes_.any([&](const Entity& each) { return each.isType() && suits(each); });
  return entity != nullptr ? Type{valueOf(typeName(*entity, 1)), entity} : Type{"1"};
}

std::string Uses::member(Kind kind) {
  const Entity* entity = scopes_.any(
      [&](const Entity& each) { return each.kind == kind && each.parent->kind == Kind::Struct && !each.isLocal; });
  if (entity == nullptr)
    return "";
  const std::string owner = object(entity->parent).text;
  if (owner == "1")
    return "";
  if (isOperator(*entity) && !random_.oneIn(4))
    return joined({owner, entity->name.substr(8, 1), firstArgument(*entity), entity->name.substr(9)});
  if (kind == Kind::Constant && !entity->isTemplate && random_.oneIn(3))
    return joined({"$decltype(", owner == "$this" ? valueOf(entity->parent->name) : owner, ")::", entity->name});
  const bool namesBase = !entity->parent->isTemplate && random_.oneIn(4);
  const std::string prefix = joined({owner, ".", namesBase ? entity->parent->name + "::" : ""});
  return kind == Kind::Function ? callOf(*entity, prefix) : prefix + entity->name;
}

std::string Uses::firstArgument(const Entity& function) {
  const Entity* variable = scopes_.any([](const Entity& each) { return each.kind == Kind::Object; });
  if (variable != nullptr && random_.oneIn(scopes_.isInTemplate() ? 2 : 6))
    return variable->name;
  const Entity* model =
      random_.oneIn(3) ? scopes_.any([&](const Entity& each) { return each.name == function.name; }) : &function;
  if (model == nullptr || model->examples.empty() || random_.oneIn(10))
    return valueOf(type(1).text);
  const Example& example = model->examples[0];
  return example.type != nullptr && random_.oneIn(2) ? object(example.type).text : valueOf(example.text);
}

/// Explicit template arguments could make the second argument convert.
std::string Uses::arguments(const Entity& function, bool isExplicit) {
  const size_t count = function.examples.size() - (function.hasDefault && !random_.oneIn(3));
  return joined({"(", count > 0 ? firstArgument(function) : "", count > 1 && !isExplicit ? ", 2" : "", ")"});
}

std::string Uses::callOf(const Entity& function, std::string prefix) {
  if (!function.isTemplate || (!function.needsArguments && !random_.oneIn(6)))
    return joined({prefix, function.name, arguments(function, false)});
  if (!prefix.empty() && function.parent->isType() && scopes_.isInTemplate())
    prefix += "template ";
  const Entity* first =
      scopes_.all([&](const Entity& each) { return each.isTemplateParameter && each.parent == &function; }).front();
  const std::string argument = !function.needsArguments && random_.oneIn(3) ? ""
                               : random_.oneIn(2)                           ? first->examples[0].text
                               : first->isType()                            ? typeArgument(1)
                                                                            : constant(1);
  return joined({prefix, function.name, inAngles(argument), arguments(function, true)});
}

std::string Uses::call() {
  const Entity* function = scopes_.any([&](const Entity& each) {
    return each.kind == Kind::Function && !isOperator(each) && (!each.isMethod || scopes_.isVisible(each));
  });
  if (function == nullptr)
    return "";
  const bool mayBeFoundByArgument =
      !function->parent->isType() && !function->examples.empty() && function->examples[0].type != nullptr;
  return callOf(*function, mayBeFoundByArgument && random_.oneIn(2) ? "" : qualifierOf(*function, 2));
}

/// A name that may be declared later, or that only some template arguments have.
std::string Uses::dependentUse() {
  const Entity* parameter = templateParameter(Kind::Alias);
  const u32 functions = scopes_.functionLimit();
  if (functions == 0 || random_.oneIn(3))
    return joined(
        {parameter != nullptr && !random_.oneIn(4) ? parameter->name + "::" : "", random_.anyOf(constantNames)});
  return joined({functionNames[random_.below(functions)], "(",
                 parameter != nullptr && random_.oneIn(2) ? valueOf(parameter->name) : object(nullptr).text, ")"});
}

std::string Uses::expression() {
  for (int attempt = 0; attempt < 4; ++attempt) {
    std::string text;
    switch (random_.below(16)) {
    case 0: text = member(random_.oneIn(2) ? Kind::Field : Kind::Constant); break;
    case 1:
    case 2:
    case 3: text = member(Kind::Function); break;
    case 4:
    case 5: text = scopes_.isInTemplate() || random_.oneIn(4) ? dependentUse() : ""; break;
    case 6:
    case 7:
    case 8:
    case 9: text = constant(2); break;
    default: text = call(); break;
    }
    if (text.size() > 1 || (!text.empty() && text[0] > '9'))
      return text;
  }
  return constant(2);
}

} // namespace dxilc::generator::names
