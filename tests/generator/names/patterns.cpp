#include "generator/names/patterns.h"

#include "generator/text.h"

namespace dxilc::generator::names {
namespace {

bool isOutsideTemplates(const Entity& entity) {
  return !entity.isTemplate && !entity.isLocal && (entity.parent == nullptr || isOutsideTemplates(*entity.parent));
}

std::string fullNameOf(const Entity& entity) {
  return entity.parent == nullptr ? "$" : joined({fullNameOf(*entity.parent), "::", entity.name});
}

} // namespace

Pattern Patterns::plainType() {
  const Entity* entity = scopes_.any([&](const Entity& each) {
    return each.isType() && isOutsideTemplates(each) && !scopes_.current->isWithin(each);
  });
  if (entity != nullptr && !random_.oneIn(3))
    return {uses_.nameOf(*entity, 0), {fullNameOf(*entity), entity}};
  const char* name = random_.oneIn(2) ? "int" : "float";
  return {name, {name}};
}

Pattern Patterns::plainValue() {
  const std::string value = uses_.constant(-1);
  return {value, {value}};
}

Pattern Patterns::newParameter(std::string_view kind) {
  const bool isType = kind == "class";
  const Example example = isType ? plainType().example : plainValue().example;
  const size_t count =
      scopes_.all([&](const Entity& each) { return each.isTemplateParameter && scopes_.mayName(each); }).size();
  const bool hides = count == 0 && random_.oneIn(10);
  Entity& entity = scopes_.declare(isType ? Entity::Kind::Alias : Entity::Kind::Constant,
                                   hides ? (isType ? "J" : "m") : (isType ? "T" : "N") + std::to_string(count));
  entity.isLocal = entity.isTemplateParameter = entity.parent->isTemplate = true;
  entity.examples = {example};
  if (example.type != nullptr)
    entity.imports = {example.type};
  parameters_.push_back(&entity);
  appendToList(declarations_, joined({kind, " ", entity.name}));
  return {entity.name, example};
}

Pattern Patterns::parameter(std::string_view kind) {
  for (const Entity* earlier : parameters_)
    if (earlier->isType() == (kind == "class") && random_.oneIn(2))
      return {earlier->name, earlier->examples[0]};
  return newParameter(kind);
}

std::string Patterns::dependentType() {
  if (parameters_.empty() || !parameters_[0]->isType())
    return "";
  const Entity* member = scopes_.any(
      [](const Entity& each) { return each.isType() && !each.isLocal && !each.isTemplate && each.parent->isTemplate; });
  if (member != nullptr && random_.oneIn(2))
    return joined({"typename ", uses_.asQualifier(*member->parent, 0), member->name});
  return joined({"typename ", parameters_[0]->name, "::", random_.anyOf(memberTypeNames)});
}

Pattern Patterns::type(int depth) {
  const Entity* generic = scopes_.any([&](const Entity& each) {
    return each.isType() && each.isTemplate && isOutsideTemplates(*each.parent) && !scopes_.current->isWithin(each);
  });
  if (generic != nullptr && depth > 0 && random_.oneIn(3)) {
    std::vector<Example> examples;
    const std::string text =
        joined({uses_.qualifierOf(*generic, 0), generic->name, arguments(generic->name, depth - 1, examples)});
    std::string list;
    for (const Example& example : examples)
      appendToList(list, example.text);
    return {text, {fullNameOf(*generic) + inAngles(list), generic}};
  }
  Pattern pattern = mayAddParameters_ && !random_.oneIn(4) ? parameter("class") : plainType();
  if (random_.oneIn(5)) {
    pattern.text.insert(0, "const ");
    pattern.example.text.insert(0, "const ");
  }
  return pattern;
}

std::string Patterns::arguments(std::string_view name, int depth, std::vector<Example>& examples) {
  std::string list;
  for (const std::string_view kind : uses_.familyOf(name).parameters) {
    Pattern pattern;
    if (kind != "class")
      pattern = mayAddParameters_ && random_.oneIn(2) ? parameter(random_.oneIn(8) ? "int" : kind) : plainValue();
    else if (const std::string dependent = random_.oneIn(6) ? dependentType() : ""; !dependent.empty())
      pattern = {dependent, {"int"}};
    else
      pattern = type(depth);
    appendToList(list, pattern.text);
    examples.push_back(std::move(pattern.example));
  }
  return inAngles(list);
}

} // namespace dxilc::generator::names
