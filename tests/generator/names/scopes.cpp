#include "generator/names/scopes.h"

namespace dxilc::generator::names {

u32 rankOf(std::string_view name, std::span<const std::string_view> names) {
  return (std::ranges::find(names, name) - names.begin()) % names.size();
}

bool Entity::reaches(const Entity& scope) const {
  // Namespaces may use each other.
  std::vector<const Entity*> found{this};
  for (size_t i = 0; i < found.size(); ++i)
    for (const Entity* next : found[i]->imports)
      if (std::ranges::count(found, next) == 0)
        found.push_back(next);
  return std::ranges::count(found, &scope) != 0;
}

Entity& Scopes::declare(Entity::Kind kind, std::string_view name) {
  const bool isLocal = current->kind == Entity::Kind::Function || current->kind == Entity::Kind::Block;
  return entities_.emplace_back(Entity{.kind = kind, .name = std::string(name), .parent = current, .isLocal = isLocal});
}

std::vector<const Entity*> Scopes::all(const Filter& suits) const {
  std::vector<const Entity*> found;
  for (const Entity& entity : entities_)
    if (suits(entity))
      found.push_back(&entity);
  return found;
}

const Entity* Scopes::any(const Filter& suits) {
  const std::vector<const Entity*> found = all([&](const Entity& each) { return suits(each) && mayName(each); });
  return found.empty() ? nullptr : random_.anyOf(found);
}

Entity& Scopes::namespaceNamed(std::string_view name) {
  for (Entity& entity : entities_)
    if (entity.kind == Entity::Kind::Namespace && entity.parent == current && entity.name == name)
      return entity;
  return declare(Entity::Kind::Namespace, name);
}

bool Scopes::isVisible(const Entity& entity) const {
  for (const Entity* scope = current; scope != nullptr; scope = scope->parent)
    if (scope->reaches(*entity.parent) || (entity.kind == Entity::Kind::Struct && scope->reaches(entity)))
      return true;
  return false;
}

bool Scopes::mayName(const Entity& entity) const {
  if (entity.isLocal)
    return current->isWithin(*entity.parent);
  if (entity.parent == nullptr)
    return true;
  if (entity.kind == Entity::Kind::Function)
    return rankOf(entity.name, functionNames) < functionLimit() && mayName(*entity.parent);
  if (current->isWithin(entity))
    return entity.kind == Entity::Kind::Struct || entity.kind == Entity::Kind::Namespace;
  return (!entity.isTemplate || rankOf(entity.name, templateNames) < templateLimit()) && mayName(*entity.parent);
}

bool Scopes::isInTemplate() const {
  for (const Entity* scope = current; scope != nullptr; scope = scope->parent)
    if (scope->isTemplate)
      return true;
  return false;
}

const Entity* Scopes::enclosing(Entity::Kind kind) const {
  const Entity* scope = current;
  while (scope != nullptr && scope->kind != kind)
    scope = scope->parent;
  return scope;
}

u32 Scopes::functionLimit() const {
  const Entity* function = enclosing(Entity::Kind::Function);
  return function != nullptr ? rankOf(function->name, functionNames) : std::size(functionNames);
}

u32 Scopes::templateLimit() const {
  u32 limit = std::size(templateNames);
  // What a function's statements instantiate is bounded by the depth of calls.
  if (current->kind != Entity::Kind::Block)
    for (const Entity* scope = current; scope != nullptr; scope = scope->parent)
      if (scope->isTemplate && scope->kind != Entity::Kind::Function)
        limit = std::min(limit, rankOf(scope->name, templateNames));
  return limit;
}

} // namespace dxilc::generator::names
