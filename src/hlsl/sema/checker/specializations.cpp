// Declaring full and partial specialisations, and explicit instantiations.

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

bool resolveForm(Context& cx, const syntax::TemplateDecl& decl, const Template& pattern, TemplateValueList& form) {
  return resolveTemplateArguments(cx, decl.name, form) &&
         completeArguments(cx, pattern.primary, pattern.defaults, form, decl.loc);
}

bool definesSomething(const syntax::TemplateDecl& decl) {
  const auto* record = decl.inner->tryAs<syntax::RecordDecl>();
  return !record || record->isDefinition;
}

void reportLateSpecialization(Context& cx, std::string_view name, SourceLoc loc) {
  cx.error(loc, "'{}' is specialised after it was defined or used", name);
}

/// False after an error.
bool checkPlacement(Context& cx, const syntax::TemplateDecl& decl, const Scope* lexical, const Scope* home) {
  if (decl.isExplicitInstantiation || lexical->kind != ScopeKind::Namespace || encloses(lexical, home))
    return true;
  cx.error(decl.loc, "'{}' cannot be specialised in '{}', which does not enclose it", cx.text(decl.name.symbol),
           lexical->name);
  return false;
}

/// False if the specialisation has been defined before.
bool addPartial(Context& cx, Template& pattern, const Definition& partial) {
  for (const auto* link = pattern.partialSpecializations; link; link = link->next) {
    Definition& earlier = *link->value;
    cx.spend(1, partial.written->loc);
    if (!std::ranges::equal(earlier.form, partial.form) ||
        !std::ranges::equal(earlier.parameterTypes, partial.parameterTypes))
      continue;
    if (!definesSomething(*earlier.written)) {
      earlier = partial;
    } else if (definesSomething(*partial.written)) {
      reportRedefinition(cx, pattern.name, partial.written->loc, earlier.written->loc);
      return false;
    }
    return true;
  }
  cx.prepend(pattern.partialSpecializations, cx.arena.make<Definition>(partial));
  return true;
}

void specializePartially(Context& cx, const syntax::TemplateDecl& decl, Template& pattern) {
  Scope* view = cx.makeView(pattern.scope);
  const GenericScope generic(cx, bindUnknowns(cx, view, decl.parameters));
  const std::span<const Type*> parameterTypes = checkTemplateParameters(cx, decl.parameters);
  TemplateValueList form;
  if (!resolveForm(cx, decl, pattern, form))
    return;
  if (std::ranges::equal(form, cx.at.scope->arguments) &&
      std::ranges::equal(parameterTypes, pattern.primary.parameterTypes))
    return cx.error(decl.loc, "this specialisation of '{}' takes whatever the template takes", pattern.name);
  if (!addPartial(cx, pattern, {&decl, view, parameterTypes, cx.arena.copy(form)}) || !cx.at.scope->isGeneric() ||
      !definesSomething(decl))
    return;
  if (const auto* record = decl.inner->tryAs<syntax::RecordDecl>())
    defineGenericRecord(cx, dependentInstance(cx, valueOfTemplate(cx, pattern), asSpan(form)), *record);
  else if (const auto* variable = decl.inner->tryAs<syntax::VariableDecl>())
    declareVariable(cx, *variable, true);
}

void specializeFully(Context& cx, const syntax::TemplateDecl& decl, Template& pattern) {
  if (decl.isExplicitInstantiation) {
    const Entity entity = instantiate(cx, pattern, decl.name);
    if (entity.is(EntityKind::Type))
      requireComplete(cx, entity.type, decl.loc);
    return;
  }
  TemplateValueList form;
  if (!resolveForm(cx, decl, pattern, form))
    return;
  const auto [instance, isNew] = findInstance(cx, pattern, asSpan(form), decl.loc);
  const auto* record = decl.inner->tryAs<syntax::RecordDecl>();
  if (!record) {
    if (!isNew)
      return reportLateSpecialization(cx, pattern.name, decl.loc);
    const Definition definition{&decl, cx.makeView(pattern.scope)};
    instance->entity = instantiateVariable(cx, pattern, {&definition, {}}, decl.loc);
    return;
  }
  if (isNew)
    instance->entity.type = makeRecordInstance(cx, *instance, decl.loc);
  Scope* scope = instance->entity.type->record->scope;
  if (scope->hasBeenDefined && (record->isDefinition || !scope->isSpecialized))
    return reportLateSpecialization(cx, scope->name, decl.loc);
  declareSpecializedRecord(cx, scope, *record);
}

/// What a specialisation with that signature may be one of.
SmallVector<FunctionInfo*, 2> findSpecialized(Context& cx, const Entity& functions, TemplateValues explicitValues,
                                              const FunctionInfo& signature) {
  SmallVector<const Type*, 8> types;
  for (const Variable* parameter : signature.declaredParameters())
    types.push_back(parameter->type);
  SmallVector<FunctionInfo*, 2> matches;
  for (const auto* link = functions.is(EntityKind::Functions) ? functions.overloads : nullptr; link;
       link = link->next) {
    cx.spend(1, signature.loc);
    Template* pattern = link->value.pattern;
    FunctionInfo* function = link->value.function;
    if (pattern)
      function = deduceFunction(cx, *pattern, explicitValues, asSpan(types), signature.loc, signature.returnType);
    const bool hasSuitableKind =
        function && (pattern || (function->isInstance && !signature.declaration->name.arguments));
    if (hasSuitableKind && sameParameters(*function, signature) &&
        function->returnType->plain == signature.returnType->plain && std::ranges::count(matches, function) == 0)
      matches.push_back(function);
  }
  return matches;
}

} // namespace

void specialize(Context& cx, const syntax::TemplateDecl& decl, Template& pattern) {
  if (!checkPlacement(cx, decl, cx.at.scope, pattern.scope))
    return;
  if (decl.parameters.empty() && !pattern.scope->isDependent)
    specializeFully(cx, decl, pattern);
  else
    specializePartially(cx, decl, pattern);
}

void declareSpecializedRecord(Context& cx, Scope* scope, const syntax::RecordDecl& decl) {
  scope->isSpecialized = true;
  if (!decl.isDefinition)
    return;
  scope->placeIn(cx.makeView(scope->parent));
  // Its methods are defined outside it as any struct's are, and then see further.
  scope->horizon = cx.at.scope->horizon;
  defineRecord(cx, scope, decl);
}

void specializeFunction(Context& cx, const syntax::TemplateDecl& decl, Scope* owner) {
  const auto& written = decl.inner->as<syntax::FunctionDecl>();
  TemplateValueList explicitValues;
  if (owner->isDependent || !resolveTemplateArguments(cx, written.name, explicitValues))
    return;
  const Entity functions =
      written.name.scope ? findMember(cx, owner, written.name.symbol) : findUnqualified(cx, written.name.symbol);
  const Scope* lexical = cx.at.scope;
  const Excursion excursion(cx, cx.makeView(owner));
  const FunctionInfo* signature = makeFunction(cx, written, owner);
  SmallVector<FunctionInfo*, 2> matches = findSpecialized(cx, functions, asSpan(explicitValues), *signature);
  // A using-directive may bring in templates of other namespaces.
  const auto isOwn = [&](const FunctionInfo* match) { return match->home == owner; };
  if (std::ranges::any_of(matches, isOwn))
    matches.erase(std::remove_if(matches.begin(), matches.end(), std::not_fn(isOwn)), matches.end());
  if (matches.empty())
    return cx.error(written.loc, "no template matches '{}'", spellSignature(*signature));
  FunctionInfo** best = findBest(matches, [&](const FunctionInfo* a, const FunctionInfo* b) {
    return b->pattern && (!a->pattern || isMoreSpecialized(cx, *a->pattern, *b->pattern, written.parameters.size()));
  });
  if (!best)
    return cx.error(written.loc, "no one template fits '{}' best", spellSignature(*signature));
  FunctionInfo& function = **best;
  if (!checkPlacement(cx, decl, lexical, function.home))
    return;
  if (decl.isExplicitInstantiation)
    return requireBody(cx, function, written.loc);
  if (!function.isSpecialized && function.isListed)
    return reportLateSpecialization(cx, function.name, written.loc);
  if (function.isSpecialized && written.body && function.declaration->body)
    return reportRedefinition(cx, function.name, written.loc, function.loc);
  if (!std::exchange(function.isSpecialized, true))
    function.declaration = &written;
  mergeFunction(cx, function, *signature);
  if (written.body && !cx.at.scope->isInTemplate())
    requireBody(cx, function, written.loc);
}

} // namespace dxilc::sema
