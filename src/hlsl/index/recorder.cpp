#include "hlsl/index/recorder.h"

#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/dependent.h"
#include "hlsl/sema/checker/names.h"

namespace dxilc::index {
namespace {

const syntax::Name* calleeOf(const syntax::CallExpr& call) {
  const syntax::Expr* callee = call.callee;
  while (const auto* paren = callee->tryAs<syntax::ParenExpr>())
    callee = paren->inner;
  if (const auto* member = callee->tryAs<syntax::MemberExpr>())
    return &member->member;
  return callee->is<syntax::NameExpr>() ? &callee->as<syntax::NameExpr>().name : nullptr;
}

} // namespace

void Recorder::declared(Symbol name, const sema::Entity& entity) {
  if (entity.loc != SourceLoc::None && !entity.is(sema::EntityKind::Dependent))
    lookups_.push_back({entity.loc, name, true, entity});
}

void Recorder::lookedUp(sema::Context& /*cx*/, const syntax::Name& name, const sema::Entity& entity,
                        sema::Scope* scope) {
  // Where a value hides a type, the checker looks again.
  if (!lookups_.empty() && lookups_.back().loc == name.loc && !lookups_.back().declares)
    lookups_.pop_back();
  if (entity.kind >= sema::EntityKind::Variable && !entity.is(sema::EntityKind::Dependent))
    lookups_.push_back({name.loc, name.symbol, false, entity});
  else if (scope && scope->type && scope->type->is(sema::TypeKind::Object))
    mentions_.push_back({name.loc, false, memberOf(scope->type, name.symbol)});
}

void Recorder::selected(sema::Context& cx, const sema::Type* object, const syntax::Name& member) {
  if (object->isNumeric() || object->is(sema::TypeKind::Object))
    mentions_.push_back({member.loc, false, memberOf(object, member.symbol)});
  else if (sema::Scope* scope = sema::isDependent(object) ? sema::membersOf(cx, object) : nullptr)
    lookedUp(cx, member, sema::findMember(cx, scope, member.symbol), scope);
}

void Recorder::called(const syntax::CallExpr& written, const sema::Expr& call) {
  const syntax::Name* name = calleeOf(written);
  const sema::Expr& result = call.kind == sema::ExprKind::Comma ? *call.as<sema::CommaExpr>().right : call;
  if (!name || result.loc != name->loc)
    return;
  if (const auto* own = result.tryAs<sema::CallExpr>()) {
    const auto& function = static_cast<const sema::FunctionInfo&>(*own->function);
    // Otherwise it is the `operator()` of a variable.
    if (function.declaration->name.symbol != name->symbol)
      return;
    mentions_.push_back({name->loc, false, meaningOf(name->symbol, function)});
    resolvedCalls_.insert(name->loc);
  } else if (result.kind == sema::ExprKind::BuiltinCall) {
    // It may have won over the user's functions that the name found.
    resolvedCalls_.insert(name->loc);
  }
}

void Recorder::finished(sema::Context& cx) {
  for (const Lookup& lookup : lookups_) {
    if (!lookup.declares || !lookup.entity.is(sema::EntityKind::Variable))
      continue;
    const sema::Variable& variable = *lookup.entity.variable;
    if (!variable.modifiers.has(sema::Modifier::Const) || !variable.initializer || !variable.type->isNumeric() ||
        variable.storage == sema::Storage::Uniform || variable.storage == sema::Storage::Parameter ||
        sema::isError(variable.initializer))
      continue;
    // The instances of a template may disagree.
    if (const auto [known, isNew] = constants.try_emplace(lookup.loc); isNew)
      known->second = sema::evaluate(cx, variable.initializer).value_or(sema::Numbers());
    else
      known->second = {};
  }
}

std::vector<Mention> Recorder::takeMentions() {
  for (const auto& [loc, name, declares, entity] : lookups_) {
    if (!entity.is(sema::EntityKind::Functions))
      mentions_.push_back({loc, declares, meaningOf(name, entity)});
    else if (!resolvedCalls_.contains(loc) && !(declares && entity.isForeign))
      for (const auto* link = entity.overloads; link; link = link->next)
        mentions_.push_back({loc, declares, meaningOf(name, index::functionOf(link->value))});
  }
  return std::move(mentions_);
}

} // namespace dxilc::index
