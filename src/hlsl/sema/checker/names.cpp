#include "hlsl/sema/checker/names.h"

#include "hlsl/sema/checker/declarations.h"

#include <numeric>

namespace dxilc::sema {
namespace {

u64 memberKey(const Scope* scope, Symbol symbol) { return u64{scope->id} << 32 | indexOf(symbol); }

const Entity* keepIfWanted(const Entity* entity, Wanted wanted) {
  return !entity || wanted == Wanted::Anything || entity->isTypeOrNamespace() ? entity : entity->hidden;
}

bool redeclaresType(const Entity& previous, const Entity& entity) {
  return previous.is(EntityKind::Type) && entity.is(EntityKind::Type) && previous.type->plain == entity.type->plain;
}

/// Puts `entity` in the place of a previous one of the same scope, if the language lets both be.
void replaceEntity(Context& cx, Symbol symbol, Entity& previous, Entity entity) {
  if (previous.isTag && !entity.isTypeOrNamespace()) {
    entity.hidden = cx.arena.make<Entity>(previous);
    previous = entity;
  } else if (entity.isTag && !previous.isTypeOrNamespace() && !previous.hidden) {
    previous.hidden = cx.arena.make<Entity>(entity);
  } else if (!redeclaresType(previous, entity)) {
    cx.error(entity.loc, "'{}' is already defined", cx.text(symbol));
    cx.note(previous.loc, "it was first defined here");
  }
}

void declareLocal(Context& cx, Symbol symbol, const Entity& entity) {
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

/// One search through a scope and all that it inherits, each once, since using-directives may form cycles.
class MemberSearch {
public:
  MemberSearch(Context& cx, Symbol symbol, Wanted wanted) : cx_(cx), symbol_(symbol), wanted_(wanted) {}

  Entity run(Scope* start) {
    start->lastSearch = ++cx_.searchCount;
    queue_.push_back(start);
    for (size_t i = 0; i < queue_.size(); ++i) {
      Scope* scope = queue_[i];
      const bool found = consider(scope);
      if (found && (scope->kind == ScopeKind::Record || !result_.is(EntityKind::Functions)))
        break;
      for (const auto* link = scope->inherited; link; link = link->next, ++cx_.steps)
        if (std::exchange(link->value->lastSearch, cx_.searchCount) != cx_.searchCount)
          queue_.push_back(link->value);
    }
    return result_;
  }

private:
  bool consider(Scope* scope) {
    const Entity* own = keepIfWanted(findOwnMember(cx_, scope, symbol_), wanted_);
    if (!own && scope->isBuiltin && !result_)
      result_ = makeBuiltinEntity(cx_, qualify(cx_, scope, cx_.text(symbol_)));
    else if (own && !result_)
      result_ = *own;
    else if (own && own->is(EntityKind::Functions))
      for (const auto* link = own->overloads; link; link = link->next)
        cx_.prepend(result_.overloads, link->value);
    return static_cast<bool>(result_);
  }

  Context& cx_;
  Symbol symbol_;
  Wanted wanted_;
  SmallVector<Scope*, 8> queue_;
  Entity result_;
};

/// The innermost local of that name that is in sight, as one more than its index, or 0.
u32 findLocal(Context& cx, Symbol symbol, Wanted wanted) {
  u32 local = cx.meaningsOf(symbol).local;
  while (local > cx.at.localFloor && !keepIfWanted(&cx.locals[local - 1].entity, wanted))
    local = cx.locals[local - 1].shadowed;
  return local > cx.at.localFloor ? local : 0;
}

Entity searchOutwards(Context& cx, Symbol symbol, Wanted wanted) {
  const u32 local = findLocal(cx, symbol, wanted);
  Entity declaredLater;
  for (Scope* scope = cx.at.scope; scope; scope = scope->parent) {
    if (local > scope->localsBefore)
      return *keepIfWanted(&cx.locals[local - 1].entity, wanted);
    const Entity entity = findMember(cx, scope, symbol, wanted);
    if (entity && (entity.order <= cx.at.horizon || scope->kind != ScopeKind::Namespace))
      return entity;
    if (!declaredLater)
      declaredLater = entity;
  }
  // An overload declared after a template may still be found through the types of the arguments.
  if (declaredLater.is(EntityKind::Functions))
    return declaredLater;
  const Entity* builtin = keepIfWanted(&findBuiltin(cx, symbol), wanted);
  return builtin && *builtin ? *builtin : declaredLater;
}

size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t substitution = diagonal + ((letter | ' ') == (b[j - 1] | ' ') ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({substitution, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

void reportUnknown(Context& cx, const syntax::Name& name, Scope* scope, Wanted wanted) {
  const std::string hint = suggestName(cx, name.symbol, scope, wanted);
  const std::string_view text = cx.text(name.symbol);
  if (scope && scope != cx.globalScope)
    cx.error(name.loc, "'{}' is not a member of '{}'{}", text, qualify(cx, scope->parent, scope->name), hint);
  else if (wanted == Wanted::TypeOrNamespace)
    cx.error(name.loc, "there is no type named '{}'{}", text, hint);
  else
    cx.error(name.loc, "'{}' is not declared{}", text, hint);
}

/// HitObject has static methods, so it is the one object type that names a scope.
Scope* scopeOfObject(Context& cx, const Type* type) {
  Scope* scope = cx.makeScope(ScopeKind::Record, cx.globalScope, nameOf(type->object));
  scope->type = type;
  return scope;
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
  if (!cx.at.inBlock)
    declareIn(cx, cx.at.scope, symbol, entity);
  else if (symbol != Symbol::Empty)
    declareLocal(cx, symbol, entity);
}

Entity findMember(Context& cx, Scope* scope, Symbol symbol, Wanted wanted) {
  if (scope->inherited || scope->isBuiltin)
    return MemberSearch(cx, symbol, wanted).run(scope);
  const Entity* own = keepIfWanted(findOwnMember(cx, scope, symbol), wanted);
  return own ? *own : Entity();
}

const Entity& findBuiltin(Context& cx, Symbol symbol) {
  if (!cx.meaningsOf(symbol).builtin) {
    const Entity* made = cx.arena.make<Entity>(makeBuiltinEntity(cx, cx.text(symbol)));
    cx.meaningsOf(symbol).builtin = made;
  }
  return *cx.meaningsOf(symbol).builtin;
}

Entity findBuiltinInSight(Context& cx, Symbol symbol) {
  Entity entity = findBuiltin(cx, symbol);
  for (const Scope* scope = cx.at.scope; scope && !entity; scope = scope->parent)
    for (const auto* link = scope->inherited; link && !entity; link = link->next)
      if (link->value->isBuiltin)
        entity = makeBuiltinEntity(cx, qualify(cx, link->value, cx.text(symbol)));
  return entity;
}

Entity findUnqualified(Context& cx, Symbol symbol, Wanted wanted) {
  // Nearly every name is a local or a built-in that nothing else hides, and needs no walk through the scopes.
  const SymbolMeanings& meanings = cx.meaningsOf(symbol);
  const Entity* sole = nullptr;
  if (meanings.local > std::max(cx.at.localFloor, cx.at.scope->localsBefore))
    sole = &cx.locals[meanings.local - 1].entity;
  else if (meanings.local == 0 && !meanings.isMember && !meanings.global)
    sole = meanings.builtin;
  return sole && *sole && (wanted == Wanted::Anything || sole->isTypeOrNamespace())
             ? *sole
             : searchOutwards(cx, symbol, wanted);
}

Scope* resolveScope(Context& cx, const syntax::Name& name) {
  if (name.symbol == Symbol::Empty)
    return cx.globalScope;
  const Nested nested(cx, name.loc);
  const Entity entity = resolveName(cx, name, Wanted::TypeOrNamespace);
  if (!entity || entity.is(EntityKind::Namespace))
    return entity ? entity.scope : nullptr;
  const Type* type = typeOfEntity(cx, entity, name);
  if (type->is(TypeKind::Enum))
    return type->enumeration->scope;
  if (type->is(TypeKind::Object))
    return scopeOfObject(cx, type);
  if (type->is(TypeKind::Struct) && type->record->scope) {
    // The members so far may be named from within the struct.
    instantiateIfNeeded(cx, type, name.loc);
    return type->record->scope->hasBeenDefined || requireComplete(cx, type, name.loc) ? type->record->scope : nullptr;
  }
  if (!isError(type))
    cx.error(name.loc, "'{}' is not a struct, enum or namespace", spell(type));
  return nullptr;
}

Entity resolveName(Context& cx, const syntax::Name& name, Wanted wanted) {
  Scope* scope = name.scope ? resolveScope(cx, *name.scope) : nullptr;
  Entity entity = !name.scope ? findUnqualified(cx, name.symbol, wanted)
                  : scope     ? findMember(cx, scope, name.symbol, wanted)
                              : Entity();
  if (!entity && scope == cx.globalScope)
    entity = findBuiltin(cx, name.symbol);
  if (!entity && (scope || !name.scope))
    reportUnknown(cx, name, scope, wanted);
  return entity;
}

std::string_view qualify(Context& cx, const Scope* scope, std::string_view name) {
  std::string text;
  for (; scope; scope = scope->parent)
    if (!scope->name.empty())
      text.insert(0, std::string(scope->name) + "::");
  cx.steps += text.size() / 8;
  return text.empty() || name.empty() ? name : cx.arena.save(text.append(name));
}

std::string suggestAmong(std::string_view name, std::span<const std::string_view> candidates) {
  constexpr size_t longestName = 100;
  std::string_view best;
  size_t bestDistance = name.size() > longestName ? 0 : name.size() / 3 + 1;
  for (const std::string_view candidate : candidates) {
    if (candidate == name ||
        std::max(candidate.size(), name.size()) - std::min(candidate.size(), name.size()) >= bestDistance)
      continue;
    if (const size_t distance = editDistance(name, candidate); distance < bestDistance) {
      best = candidate;
      bestDistance = distance;
    }
  }
  return best.empty() ? "" : "; did you mean '" + std::string(best) + "'?";
}

std::string suggestName(Context& cx, Symbol symbol, Scope* scope, Wanted wanted) {
  if (cx.at.diagnostics != &cx.userDiagnostics)
    return {};
  std::vector<std::string_view> candidates;
  for (u32 i = 1; i < cx.meanings.size() && cx.steps < maxSteps; ++i) {
    const Symbol other{i};
    const Entity entity = scope ? findMember(cx, scope, other, wanted) : findUnqualified(cx, other, wanted);
    if (entity)
      candidates.push_back(cx.text(other));
  }
  if (!scope && wanted == Wanted::Anything)
    for (const std::string_view name : builtinNames(std::nullopt))
      candidates.push_back(name);
  return suggestAmong(cx.text(symbol), candidates);
}

} // namespace dxilc::sema
