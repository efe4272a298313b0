// Making instances of templates.

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

constexpr u32 maxInstantiationDepth = 256;
constexpr u32 maxInstances = 100'000;

/// The work on one instance. Its errors always reach the user, followed by a note of what asked for it.
class Instantiation : Excursion {
public:
  Instantiation(Context& cx, Scope* scope, SourceLoc loc)
      : Excursion(cx, scope), cx_(cx), nested_(cx, loc), loc_(loc), errors_(cx.userDiagnostics.errorCount()) {
    if (cx.instantiationDepth == maxInstantiationDepth)
      cx.userDiagnostics.fatal(loc, "templates are instantiated more than {} levels deep", maxInstantiationDepth);
    ++cx.instantiationDepth;
    cx.at = {.scope = scope, .body = &unused_, .diagnostics = &cx.userDiagnostics, .localFloor = cx.at.localFloor};
  }
  Instantiation(const Instantiation&) = delete;
  Instantiation& operator=(const Instantiation&) = delete;
  ~Instantiation() { --cx_.instantiationDepth; }

  void finish(std::string_view name) const {
    if (cx_.userDiagnostics.errorCount() != errors_)
      cx_.note(loc_, "in '{}', which is instantiated here", name);
  }

private:
  Context& cx_;
  Nested nested_;
  Body unused_;
  SourceLoc loc_;
  u32 errors_;
};

/// An alias that fails only rules out the template that names it, so it is tried again each time.
Entity instantiateAlias(Context& cx, Instance& instance, SourceLoc loc) {
  const Definition& alias = instance.pattern->primary;
  if (isError(instance.entity.type) && !isDependent(instance.entity.type)) {
    const Nested nested(cx, loc, 2);
    const Excursion excursion(cx, bindParameters(cx, alias, instance.arguments));
    instance.entity = resolveAlias(cx, alias.written->inner->as<syntax::TypedefDecl>());
  }
  return instance.entity;
}

void adoptLaterDefinition(Context& cx, FunctionInfo& function) {
  const Located definition = findDefinition(cx, *function.declaration, function.home, function.context);
  if (definition.decl == function.declaration)
    return;
  const Trial trial(cx, definition.scope);
  const FunctionInfo* later = makeFunction(cx, definition.decl->as<syntax::FunctionDecl>(), function.home);
  if (!trial.failed() && sameParameters(function, *later))
    mergeFunction(cx, function, *later);
}

} // namespace

std::pair<Instance*, bool> findInstance(Context& cx, Template& pattern, TemplateValues values, SourceLoc loc) {
  Instance*& head = cx.instances[hashOfValues(boost::hash_value(&pattern), values)];
  for (Instance* known = head; known; known = known->sameHash)
    if (known->pattern == &pattern && std::ranges::equal(values, known->arguments))
      return {known, false};
  if (++cx.instanceCount > maxInstances)
    cx.userDiagnostics.fatal(loc, "there are more than {} instances of templates", maxInstances);
  head = cx.arena.make<Instance>(&pattern, cx.arena.copy(values), Entity::ofType(cx.types.error()), nullptr, head);
  return {head, true};
}

Entity instantiate(Context& cx, Template& pattern, const syntax::Name& name) {
  const syntax::Decl& inner = *pattern.primary.written->inner;
  const bool isVariable = inner.is<syntax::VariableDecl>();
  TemplateValueList values;
  // As in DXC, the arguments of a variable template are not compared with its parameters until all are known.
  if (!(isVariable ? resolveArgumentsIfKnown(cx, name, values) : resolveTemplateArguments(cx, name, values)) ||
      !completeArguments(cx, pattern.primary, pattern.defaults, values, name.loc))
    return isVariable ? Entity() : Entity::ofType(cx.types.error());
  if (!inner.is<syntax::TypedefDecl>() && (pattern.scope->isDependent || anyDependent(asSpan(values))))
    return isVariable ? Entity() : Entity::ofType(dependentInstance(cx, valueOfTemplate(cx, pattern), asSpan(values)));
  const auto [instance, isNew] = findInstance(cx, pattern, asSpan(values), name.loc);
  if (inner.is<syntax::TypedefDecl>())
    return instantiateAlias(cx, *instance, name.loc);
  if (isNew && isVariable)
    instance->entity =
        instantiateVariable(cx, pattern, chooseDefinition(cx, pattern, instance->arguments, name.loc), name.loc);
  else if (isNew)
    instance->entity.type = makeRecordInstance(cx, *instance, name.loc);
  return instance->entity;
}

const Type* makeRecordInstance(Context& cx, const Instance& instance, SourceLoc loc) {
  const Template& pattern = *instance.pattern;
  const std::string name = std::string(pattern.name) + spellArguments(instance.arguments);
  Scope* scope = makeRecordScope(cx, pattern.scope, cx.arena.save(name), loc);
  scope->pattern = instance.pattern;
  scope->arguments = instance.arguments;
  return scope->type;
}

Entity instantiateVariable(Context& cx, const Template& pattern, const Chosen& chosen, SourceLoc loc) {
  const Instantiation instantiation(cx, bindParameters(cx, *chosen.definition, asSpan(chosen.values)), loc);
  const syntax::Modifiers words = pattern.primary.written->inner->as<syntax::VariableDecl>().type->modifiers;
  Variable* variable = declareVariable(cx, chosen.definition->written->inner->as<syntax::VariableDecl>(),
                                       words.has(syntax::Modifier::Static));
  instantiation.finish(pattern.name);
  return variable ? Entity::ofVariable(variable) : Entity();
}

void instantiateRecord(Context& cx, Scope* scope, SourceLoc loc) {
  Located source{scope->declaration, scope->parent};
  if (scope->pattern) {
    const Chosen chosen = chooseDefinition(cx, *scope->pattern, scope->arguments, loc);
    source = {chosen.definition->written->inner, bindParameters(cx, *chosen.definition, asSpan(chosen.values))};
  }
  if (!source.decl->as<syntax::RecordDecl>().isDefinition)
    source = findDefinition(cx, *source.decl, nullptr, source.scope);
  // Choosing a specialisation may itself have needed the struct.
  if (!source.decl->as<syntax::RecordDecl>().isDefinition || scope->hasBeenDefined)
    return;
  const Instantiation instantiation(cx, source.scope, loc);
  scope->placeIn(source.scope);
  defineRecord(cx, scope, source.decl->as<syntax::RecordDecl>());
  instantiation.finish(scope->name);
}

FunctionInfo* instantiateSignature(Context& cx, Template& pattern, TemplateValues values, SourceLoc loc) {
  const auto [instance, isNew] = findInstance(cx, pattern, values, loc);
  if (!isNew)
    return instance->function;
  const Nested nested(cx, loc, 4);
  const Trial trial(cx, bindParameters(cx, pattern.primary, instance->arguments));
  FunctionInfo* function = makeFunction(cx, pattern.primary.written->inner->as<syntax::FunctionDecl>(), pattern.scope);
  function->pattern = &pattern;
  function->arguments = instance->arguments;
  return instance->function = trial.failed() ? nullptr : function;
}

void requireBody(Context& cx, FunctionInfo& function, SourceLoc loc) {
  if (function.isListed)
    return;
  listFunction(cx, function);
  cx.pendingBodies.push_back({&function, loc, cx.instantiationDepth});
}

void instantiatePendingBodies(Context& cx) {
  for (size_t i = 0; i < cx.pendingBodies.size(); ++i) {
    const PendingBody pending = cx.pendingBodies[i];
    FunctionInfo& function = *pending.function;
    if (!function.isSpecialized)
      adoptLaterDefinition(cx, function);
    if (!function.declaration->body || cx.faultyBodies.contains(function.declaration))
      continue;
    cx.instantiationDepth = pending.depth;
    const Instantiation instantiation(cx, function.context, pending.requestedAt);
    checkBody(cx, function);
    instantiation.finish(function.name);
  }
}

} // namespace dxilc::sema
