// From names as written to what they stand for, with the errors on the way.

#include "hlsl/sema/checker/names.h"

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/dependent.h"

namespace dxilc::sema {
namespace {

bool mayBeInUnknownBase(const Scope* scope) {
  while (scope && !scope->hasUnknownBase)
    scope = scope->parent;
  return scope != nullptr;
}

void reportUnknown(Context& cx, const syntax::Name& name, Scope* scope, Wanted wanted) {
  if (cx.at.diagnostics->excuses(name.symbol, name.loc))
    return;
  const Suggestion elsewhere = suggestQualifiedName(cx, name.symbol, wanted);
  const Suggestion hint = elsewhere.name.empty() ? suggestName(cx, name.symbol, scope, wanted) : elsewhere;
  const std::string_view text = cx.text(name.symbol);
  if (scope && scope != cx.globalScope)
    cx.error(name.loc, "'{}' is not a member of '{}'{}", text, qualify(cx, scope->parent, scope->name), hint);
  else if (wanted == Wanted::Anything)
    cx.error(name.loc, "'{}' is not declared{}", text, hint);
  else
    cx.error(name.loc, "there is no {} named '{}'{}", wanted == Wanted::Namespace ? "namespace" : "type", text, hint);
  cx.at.diagnostics->underline({name.loc, name.loc});
  // An unfinished declaration may have been meant for it, and then once is enough.
  if (Damage& damage = cx.at.diagnostics->damage(); damage.touches({locOfToken(0), name.loc}))
    damage.doubtName(name.symbol);
  if (!elsewhere.name.empty())
    cx.at.diagnostics->offerFix({{syntax::startOf(name), name.loc}, elsewhere.name});
  if (!scope && mayBeInUnknownBase(cx.at.scope))
    cx.note(name.loc, "a member of a base that depends on a template parameter needs 'this.' or the base's name");
}

Entity reportAmbiguity(Context& cx, const syntax::Name& name, const Entity& ambiguous) {
  constexpr u32 mostNotes = 12;
  cx.error(name.loc, "more than one namespace supplies '{}'; write which is meant", cx.text(name.symbol));
  u32 notes = 0;
  for (const auto* link = ambiguous.rivals; link && notes < mostNotes; link = link->next, ++notes)
    cx.note(link->value.loc, "one is declared here");
  return Entity::of(EntityKind::Failed);
}

/// HitObject has static methods, so it is the one object type that names a scope.
Scope* scopeOfObject(Context& cx, const Type* type) {
  Scope* scope = cx.makeScope(ScopeKind::Record, cx.globalScope, nameOf(type->object));
  scope->type = type;
  return scope;
}

/// Only within a struct template is it certain that its name means no specialisation.
Scope* scopeOfDependent(Context& cx, const Type* type) {
  Scope* generic = membersOf(cx, type);
  if (generic && (cx.at.entersTemplates || encloses(generic, cx.at.scope)))
    return generic;
  Scope* unknown = cx.makeScope(ScopeKind::Unknown, cx.globalScope, "");
  unknown->type = type;
  unknown->isDependent = true;
  return unknown;
}

Scope* scopeOfType(Context& cx, const Type* type, SourceLoc loc) {
  if (isError(type))
    return isDependent(type) ? scopeOfDependent(cx, type) : nullptr;
  if (type->is(TypeKind::Enum))
    return type->enumeration->scope;
  if (type->is(TypeKind::Object))
    return scopeOfObject(cx, type);
  if (type->is(TypeKind::Struct) && type->record->scope) {
    // The members so far may be named from within the struct.
    instantiateIfNeeded(cx, type, loc);
    return type->record->scope->hasBeenDefined || requireComplete(cx, type, loc) ? type->record->scope : nullptr;
  }
  cx.error(loc, "'{}' is not a struct, enum or namespace", spell(type));
  return nullptr;
}

} // namespace

Lookup lookUp(Context& cx, const syntax::Name& name, Wanted wanted) {
  Scope* scope = name.scope ? resolveScope(cx, *name.scope, wanted) : nullptr;
  Lookup found{!name.scope ? findUnqualified(cx, name.symbol, wanted)
               : scope     ? findMember(cx, scope, name.symbol, wanted)
                           : Entity::of(EntityKind::Failed),
               scope};
  if (found.entity.is(EntityKind::Ambiguous))
    found.entity = reportAmbiguity(cx, name, found.entity);
  if (cx.observer) [[unlikely]]
    cx.observer->lookedUp(cx, name, found.entity, scope);
  return found;
}

Entity requireFound(Context& cx, const Lookup& found, const syntax::Name& name, Wanted wanted) {
  if (!found.entity)
    reportUnknown(cx, name, found.scope, wanted);
  return found.entity.is(EntityKind::Failed) ? Entity() : found.entity;
}

Entity resolveName(Context& cx, const syntax::Name& name, Wanted wanted) {
  // Nearly every name is unqualified and means one thing, which then need not be copied from step to step.
  Entity entity = name.scope || cx.observer ? Entity() : findUnqualified(cx, name.symbol, wanted);
  if (entity.kind < EntityKind::Variable)
    entity = requireFound(cx, lookUp(cx, name, wanted), name, wanted);
  return entity;
}

Scope* resolveScope(Context& cx, const syntax::Name& name, Wanted member) {
  if (name.symbol == Symbol::Empty && !name.arguments)
    return cx.globalScope;
  const Nested nested(cx, name.loc);
  if (name.symbol == Symbol::Empty)
    return scopeOfType(cx, resolveType(cx, *name.arguments->front().type), name.loc);
  return scopeOfEntity(cx, resolveName(cx, name, std::max(member, Wanted::TypeOrNamespace)), name);
}

Scope* scopeOfEntity(Context& cx, const Entity& entity, const syntax::Name& name) {
  if (entity.is(EntityKind::Namespace) && !name.arguments)
    return entity.scope;
  return scopeOfType(cx, resolveNamedType(cx, entity, name).type, name.loc);
}

} // namespace dxilc::sema
