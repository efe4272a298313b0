// Which declarations a name finds, by the rules of C++. Nothing here reports an error.

#include "hlsl/sema/checker/dependent.h"
#include "hlsl/sema/checker/names.h"

namespace dxilc::sema {
namespace {

bool isWanted(const Entity& entity, Wanted wanted) {
  return wanted == Wanted::Anything ||
         (wanted == Wanted::Namespace ? entity.is(EntityKind::Namespace) : entity.isTypeOrNamespace());
}

/// The entity or the tag that it hides, or null if neither suits.
const Entity* keepIfWanted(const Entity* entity, Wanted wanted, u32 horizon = noHorizon) {
  while (entity && (!isWanted(*entity, wanted) || entity->order > horizon))
    entity = entity->hidden;
  return entity;
}

/// One search for a name. It visits each scope once, since using-directives may form cycles.
class NameSearch {
public:
  NameSearch(Context& cx, Symbol symbol, Wanted wanted)
      : cx_(cx), symbol_(symbol), wanted_(wanted), horizon_(cx.at.scope->horizon), stamp_(++cx.searchCount) {}

  /// A namespace's directives count only if it has no such member itself.
  Entity inNamespace(Scope* start) {
    Entity result;
    followDirectives(start, [&](Scope* scope) {
      const Entity found = own(scope, horizon_);
      mergeEntities(cx_, result, found);
      return !found;
    });
    return result || start != cx_.globalScope ? result : builtin();
  }

  Entity inRecord(Scope* scope) {
    const Entity found = own(scope, noHorizon);
    return found ? found : inBases(scope->bases);
  }

  Entity outwards() {
    const u32 local = findLocal();
    u32 memberHorizon = noHorizon;
    for (Scope* scope = cx_.at.scope; scope; scope = scope->parent) {
      if (local > scope->localsBefore)
        return *keepIfWanted(&cx_.locals[local - 1].entity, wanted_);
      if (scope->directives)
        nominate(scope);
      if (!cx_.at.seesWholeStructs)
        memberHorizon = std::min(memberHorizon, scope->memberHorizon);
      Entity found = own(scope, scope->kind == ScopeKind::Namespace ? horizon_
                                : scope->kind == ScopeKind::Record  ? memberHorizon
                                                                    : noHorizon);
      for (const Nominee& nominee : nominees_)
        if (nominee.joins == scope)
          mergeEntities(cx_, found, nominee.entity);
      if (!found && scope->boundBases)
        found = inBases(scope->boundBases);
      if (found)
        return found;
    }
    return builtin();
  }

private:
  /// What a using-directive supplies counts as a member of the nearest namespace around both it and the directive.
  struct Nominee {
    Entity entity;
    const Scope* joins;
  };

  bool isFirstVisit(Scope* scope) const { return std::exchange(scope->lastSearch, stamp_) != stamp_; }

  Entity own(const Scope* scope, u32 horizon) const {
    if (const Entity* entity = keepIfWanted(findOwnMember(cx_, scope, symbol_), wanted_, horizon)) {
      Entity found = *entity;
      if (found.is(EntityKind::Functions))
        found.overloads = overloadsWithin(found, horizon);
      return found;
    }
    Entity implied;
    if (scope->symbol == symbol_) {
      implied = Entity::ofType(scope->type, scope->record->loc);
      implied.isInjected = true;
    } else if (scope->isBuiltin) {
      implied = makeBuiltinEntity(cx_, qualify(cx_, scope, cx_.text(symbol_)));
    }
    return isWanted(implied, wanted_) ? implied : Entity();
  }

  /// A struct has one base with data, so the nearest declaration is never ambiguous.
  Entity inBases(const Link<Scope*>* bases) const {
    SmallVector<const Link<Scope*>*, 8> lists{bases};
    for (size_t i = 0; i < lists.size(); ++i)
      for (const auto* link = lists[i]; link; link = link->next, ++cx_.steps) {
        if (!isFirstVisit(link->value))
          continue;
        if (const Entity found = own(link->value, noHorizon))
          return found;
        lists.push_back(link->value->bases);
      }
    return {};
  }

  /// Visits the scope and, wherever `visit` returns true, the namespaces that its directives name.
  template <class Visit> void followDirectives(Scope* start, Visit visit) {
    SmallVector<Scope*, 8> queue{start};
    for (size_t i = 0; i < queue.size(); ++i) {
      if (!isFirstVisit(queue[i]) || !visit(queue[i]))
        continue;
      for (const auto* link = queue[i]->directives; link; link = link->next, ++cx_.steps)
        if (link->value.order <= horizon_)
          queue.push_back(link->value.used);
    }
  }

  void nominate(Scope* user) {
    followDirectives(user, [&](const Scope* scope) {
      if (const Entity found = scope == user ? Entity() : own(scope, horizon_)) {
        while (!encloses(scope, user))
          scope = scope->parent;
        nominees_.push_back({found, scope});
      }
      return true;
    });
  }

  /// The innermost local of that name that is in sight, as one more than its index, or 0.
  u32 findLocal() const {
    u32 local = cx_.meaningsOf(symbol_).local;
    while (local > cx_.at.localFloor && !keepIfWanted(&cx_.locals[local - 1].entity, wanted_))
      local = cx_.locals[local - 1].shadowed;
    return local > cx_.at.localFloor ? local : 0;
  }

  Entity builtin() const {
    const Entity* found = keepIfWanted(&findBuiltin(cx_, symbol_), wanted_);
    return found ? *found : Entity();
  }

  Context& cx_;
  Symbol symbol_;
  Wanted wanted_;
  u32 horizon_;
  u32 stamp_;
  SmallVector<Nominee, 2> nominees_;
};

} // namespace

bool isSameEntity(const Entity& a, const Entity& b) {
  if (a.kind != b.kind)
    return false;
  switch (a.kind) {
  case EntityKind::Variable: return a.variable == b.variable;
  case EntityKind::Constant: return a.constant == b.constant;
  case EntityKind::Type: return a.type->plain == b.type->plain && a.qualifiers == b.qualifiers;
  case EntityKind::VariableTemplate:
  case EntityKind::TypeTemplate: return a.pattern == b.pattern;
  case EntityKind::BuiltinFunctions: return a.builtins == b.builtins;
  case EntityKind::ObjectTemplate: return a.object == b.object;
  case EntityKind::BuiltinTemplate: return a.builtinTemplate == b.builtinTemplate;
  case EntityKind::Namespace: return a.scope == b.scope;
  default: return false;
  }
}

void mergeEntities(Context& cx, Entity& result, const Entity& other) {
  // A call considers the built-in functions of its name in any case.
  if (!other || isSameEntity(result, other) ||
      (result.is(EntityKind::Functions) && other.is(EntityKind::BuiltinFunctions)))
    return;
  if (!result || (result.is(EntityKind::BuiltinFunctions) && other.is(EntityKind::Functions))) {
    result = other;
  } else if (result.is(EntityKind::Functions) && other.is(EntityKind::Functions)) {
    for (const auto* link = other.overloads; link; link = link->next, ++cx.steps)
      cx.prepend(result.overloads, link->value);
  } else {
    if (!result.is(EntityKind::Ambiguous)) {
      result.rivals = cx.arena.make<Link<Entity>>(result, nullptr);
      result.kind = EntityKind::Ambiguous;
    }
    cx.prepend(result.rivals, other);
  }
}

const Link<Overload>* overloadsWithin(const Entity& functions, u32 horizon) {
  const Link<Overload>* link = functions.overloads;
  while (link && link->value.order > horizon)
    link = link->next;
  return link;
}

Entity findMember(Context& cx, Scope* scope, Symbol symbol, Wanted wanted) {
  NameSearch search(cx, symbol, wanted);
  const Entity found = scope->kind == ScopeKind::Namespace ? search.inNamespace(scope) : search.inRecord(scope);
  if (found || (scope->kind != ScopeKind::Unknown && !scope->hasUnknownBase))
    return found;
  Entity unknown = Entity::of(EntityKind::Dependent);
  unknown.type = dependentMember(cx, scope->type, symbol);
  return unknown;
}

Entity findUnqualified(Context& cx, Symbol symbol, Wanted wanted) {
  // Nearly every name is a local, a global or a built-in that nothing hides, and needs no walk through the scopes.
  const SymbolMeanings& meanings = cx.meaningsOf(symbol);
  const Entity* sole = nullptr;
  if (meanings.local > cx.at.localFloor && meanings.local > cx.at.scope->localsBefore)
    sole = &cx.locals[meanings.local - 1].entity;
  else if (meanings.local != 0 || meanings.isMember)
    sole = nullptr;
  else if (!meanings.global)
    sole = meanings.builtin;
  else if (cx.at.scope->horizon == noHorizon && !meanings.global->hidden &&
           !meanings.global->is(EntityKind::TypeTemplate))
    sole = meanings.global;
  return sole && *sole && isWanted(*sole, wanted) ? *sole : NameSearch(cx, symbol, wanted).outwards();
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
    for (const auto* link = scope->directives; link && !entity; link = link->next)
      if (link->value.used->isBuiltin)
        entity = makeBuiltinEntity(cx, qualify(cx, link->value.used, cx.text(symbol)));
  return entity;
}

} // namespace dxilc::sema
