// Adding names to scopes, and the rules for two declarations of one name.

#include "hlsl/sema/checker/names.h"

namespace dxilc::sema {
namespace {

u64 memberKey(const Scope* scope, Symbol symbol) { return u64{scope->id} << 32 | indexOf(symbol); }

bool mayHideTag(const Entity& entity) { return entity.kind < EntityKind::VariableTemplate; }

/// A typedef, a namespace alias or a using-declaration may be repeated, but not among the members of a struct.
bool isHarmlessRepeat(const Context& cx, const Entity& previous, const Entity& entity) {
  if (!cx.at.inBlock && cx.at.scope->kind == ScopeKind::Record)
    return previous.isTag && isSameEntity(previous, entity);
  const bool mayProveEqual = cx.at.scope->isDependent && previous.is(EntityKind::Type) && entity.is(EntityKind::Type) &&
                             !entity.isTag && (isError(previous.type) || isError(entity.type));
  return mayProveEqual || isSameEntity(previous, entity);
}

/// Puts `entity` in the place of a previous one of the same scope, if the language lets both be.
void replaceEntity(Context& cx, Symbol symbol, Entity& previous, Entity entity) {
  if (previous.is(EntityKind::Dependent) || entity.is(EntityKind::Dependent)) {
    if (previous.is(EntityKind::Dependent))
      previous = entity;
    previous.hasUnknownOverloads = previous.mayGainOverloads = true;
  } else if (previous.isTag && mayHideTag(entity)) {
    entity.hidden = cx.arena.make<Entity>(previous);
    previous = entity;
  } else if (entity.isTag && mayHideTag(previous) && (!previous.hidden || isSameEntity(*previous.hidden, entity))) {
    previous.hidden = previous.hidden ? previous.hidden : cx.arena.make<Entity>(entity);
  } else if (!isHarmlessRepeat(cx, previous, entity)) {
    reportRedefinition(cx, cx.text(symbol), entity.loc, previous.loc);
  }
}

void declareLocal(Context& cx, Symbol symbol, const Entity& entity) {
  if (cx.observer) [[unlikely]]
    cx.observer->declared(symbol, entity);
  u32& top = cx.meaningsOf(symbol).local;
  if (top > cx.at.blockStart) {
    LocalName& previous = cx.locals[top - 1];
    if (!previous.outlivedLoop)
      return replaceEntity(cx, symbol, previous.entity, entity);
    cx.warning(Warning::ForRedefinition, entity.loc,
               "this '{}' hides the variable of an earlier loop, which is still in scope before HLSL 2021",
               cx.text(symbol));
    cx.note(previous.entity.loc, "it was first defined here");
  }
  cx.locals.push_back({symbol, top, false, entity});
  top = static_cast<u32>(cx.locals.size());
}

void protectTemplateParameters(Context& cx, const Scope* scope, Symbol symbol, SourceLoc loc) {
  for (; scope && scope->isDependent; scope = scope->parent)
    if (scope->kind == ScopeKind::TemplateParameters && findOwnMember(cx, scope, symbol))
      return cx.error(loc, "'{}' is already the name of a template parameter", cx.text(symbol));
}

} // namespace

Entity* findOwnMember(Context& cx, const Scope* scope, Symbol symbol) {
  const SymbolMeanings& meanings = cx.meaningsOf(symbol);
  if (scope == cx.globalScope)
    return meanings.global;
  if (!meanings.isMember)
    return nullptr;
  const auto found = cx.members.find(memberKey(scope, symbol));
  return found == cx.members.end() ? nullptr : found->second;
}

Entity* findInnermost(Context& cx, Symbol symbol) {
  if (!cx.at.inBlock)
    return findOwnMember(cx, cx.at.scope, symbol);
  const u32 top = cx.meaningsOf(symbol).local;
  return top > cx.at.blockStart ? &cx.locals[top - 1].entity : nullptr;
}

void declareIn(Context& cx, Scope* scope, Symbol symbol, Entity entity) {
  if (symbol == Symbol::Empty)
    return;
  cx.spend(stepsPerDeclaration, entity.loc);
  if (cx.observer) [[unlikely]]
    cx.observer->declared(symbol, entity);
  entity.order = ++cx.declarationCount;
  SymbolMeanings& meanings = cx.meaningsOf(symbol);
  meanings.isMember |= scope != cx.globalScope;
  Entity*& slot = scope == cx.globalScope ? meanings.global : cx.members[memberKey(scope, symbol)];
  if (slot)
    replaceEntity(cx, symbol, *slot, entity);
  else
    slot = cx.arena.make<Entity>(entity);
}

void declare(Context& cx, Symbol symbol, Entity entity) {
  if (symbol == Symbol::Empty)
    return;
  if (cx.at.scope->isGeneric() && !entity.isForeign)
    protectTemplateParameters(cx, cx.at.scope, symbol, entity.loc);
  if (cx.at.inBlock)
    return declareLocal(cx, symbol, entity);
  if (symbol == cx.at.scope->symbol && !entity.is(EntityKind::Field))
    cx.error(entity.loc, "only a field can have the name of its struct");
  declareIn(cx, cx.at.scope, symbol, entity);
}

void reportRedefinition(Context& cx, std::string_view name, SourceLoc loc, SourceLoc first) {
  cx.error(loc, "'{}' is already defined", name);
  cx.note(first, "it was first defined here");
}

std::string_view qualify(Context& cx, const Scope* scope, std::string_view name) {
  std::string text;
  for (; scope; scope = scope->parent)
    if (!scope->name.empty())
      text.insert(0, std::string(scope->name) + "::");
  cx.steps += text.size() / 8;
  return text.empty() || name.empty() ? name : cx.arena.save(text.append(name));
}

bool encloses(const Scope* outer, const Scope* inner) {
  while (inner && inner->id != outer->id)
    inner = inner->parent;
  return inner != nullptr;
}

Scope* namespaceAround(Scope* scope) {
  while (scope->kind != ScopeKind::Namespace)
    scope = scope->parent;
  return scope;
}

} // namespace dxilc::sema
