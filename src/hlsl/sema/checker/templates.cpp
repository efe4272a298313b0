// Declaring, specialising and instantiating templates.

#include "hlsl/sema/checker/templates.h"

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/names.h"

namespace dxilc::sema {
namespace {

constexpr u32 maxInstantiationDepth = 256;
constexpr u32 maxInstances = 100'000;

/// The work on one instance. Its errors always reach the user, followed by a note of what asked for it.
class Instantiation : Excursion {
public:
  Instantiation(Context& cx, Scope* scope, const Template* pattern, SourceLoc loc)
      : Excursion(cx, scope), cx_(cx), nested_(cx, loc), loc_(loc), errors_(cx.userDiagnostics.errorCount()) {
    if (cx.instantiationDepth == maxInstantiationDepth)
      cx.userDiagnostics.fatal(loc, "templates are instantiated more than {} levels deep", maxInstantiationDepth);
    ++cx.instantiationDepth;
    cx.at.body = &unused_;
    cx.at.isUnevaluated = false;
    cx.at.diagnostics = &cx.userDiagnostics;
    cx.at.horizon = pattern ? pattern->horizon : noHorizon;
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

u64 hashOfInstance(const Template& pattern, TemplateValues values) {
  size_t hash = boost::hash_value(&pattern);
  for (const TemplateValue& value : values)
    boost::hash_combine(hash, value.isNumber ? value.number.bits : boost::hash_value(value.type));
  return hash;
}

/// The instance, and whether this call made it.
std::pair<Instance*, bool> findInstance(Context& cx, Template& pattern, TemplateValues values, SourceLoc loc) {
  Instance*& head = cx.instances[hashOfInstance(pattern, values)];
  for (Instance* known = head; known; known = known->sameHash)
    if (known->pattern == &pattern &&
        std::equal(values.begin(), values.end(), known->arguments.begin(), known->arguments.end()))
      return {known, false};
  if (++cx.instanceCount > maxInstances)
    cx.userDiagnostics.fatal(loc, "there are more than {} instances of templates", maxInstances);
  head = cx.arena.make<Instance>(&pattern, cx.arena.copy(values), Entity::ofType(cx.types.error()), nullptr, head);
  return {head, true};
}

/// A template's definition or one of its partial specialisations, with the values of its own parameters.
struct Chosen {
  const syntax::TemplateDecl* decl;
  TemplateValueList values;
};

bool matchSpecialization(Context& cx, const Template& pattern, Chosen& candidate, TemplateValues arguments) {
  const syntax::TemplateDecl& decl = *candidate.decl;
  Deduction deduction(cx, pattern.scope, decl.parameters, candidate.values);
  deduction.matchArguments(*decl.inner->name.arguments, arguments);
  const Trial trial(cx, pattern.scope);
  if (!deduction.isConsistent() || !completeArguments(cx, decl, pattern, candidate.values, decl.loc))
    return false;
  cx.at.scope = bindParameters(cx, pattern.scope, decl.parameters, asSpan(candidate.values));
  TemplateValueList written;
  return resolveTemplateArguments(cx, decl.inner->name, written) &&
         completeArguments(cx, *pattern.declaration, pattern, written, decl.loc) && !trial.failed() &&
         std::equal(written.begin(), written.end(), arguments.begin(), arguments.end(),
                    [](const auto& a, const auto& b) {
                      return a.isType() && b.isType() ? a.type->plain == b.type->plain : a == b;
                    });
}

Chosen chooseDefinition(Context& cx, const Template& pattern, TemplateValues arguments) {
  Chosen best{pattern.declaration, {arguments.begin(), arguments.end()}};
  for (const auto* link = pattern.partialSpecializations; link; link = link->next) {
    ++cx.steps;
    Chosen candidate{link->value, {}};
    const bool isBetter = best.decl == pattern.declaration || specificity(*candidate.decl) > specificity(*best.decl);
    if (isBetter && matchSpecialization(cx, pattern, candidate, arguments))
      best = candidate;
  }
  return best;
}

Scope* bindChosen(Context& cx, const Template& pattern, const Chosen& chosen) {
  return bindParameters(cx, pattern.scope, chosen.decl->parameters, asSpan(chosen.values));
}

Entity instantiateVariable(Context& cx, const Template& pattern, const Chosen& chosen, SourceLoc loc) {
  const Instantiation instantiation(cx, bindChosen(cx, pattern, chosen), &pattern, loc);
  Variable* variable = declareVariable(cx, chosen.decl->inner->as<syntax::VariableDecl>());
  instantiation.finish(cx.text(chosen.decl->name.symbol));
  return variable ? Entity::ofVariable(variable) : Entity();
}

Entity makeRecordInstance(Context& cx, Instance& instance, SourceLoc loc) {
  const Template& pattern = *instance.pattern;
  const std::string name = std::string(cx.text(pattern.declaration->name.symbol)) + spellArguments(instance.arguments);
  Scope* scope = makeRecordScope(cx, pattern.scope, cx.arena.save(name), loc);
  scope->pattern = instance.pattern;
  scope->arguments = instance.arguments;
  return Entity::ofType(scope->type);
}

Instance* resolveInstance(Context& cx, Template& pattern, const syntax::Name& name, bool& isNew) {
  TemplateValueList values;
  if (!resolveTemplateArguments(cx, name, values) ||
      !completeArguments(cx, *pattern.declaration, pattern, values, name.loc))
    return nullptr;
  const std::pair<Instance*, bool> found = findInstance(cx, pattern, asSpan(values), name.loc);
  isNew = found.second;
  return found.first;
}

/// Defines an instance in a scope, `parameters`, where the template's name also stands for the instance.
void defineInstance(Context& cx, Scope* scope, Scope* parameters, const syntax::RecordDecl& decl) {
  declareIn(cx, parameters, decl.name.symbol, Entity::ofType(scope->type, decl.loc));
  scope->parent = parameters;
  scope->isInTemplate = parameters->isInTemplate;
  defineRecord(cx, scope, decl);
}

// Declarations

Template* makeTemplate(Context& cx, const syntax::TemplateDecl& decl) {
  // A member template sees as far as its struct does.
  const bool isMember = cx.at.scope->kind == ScopeKind::Record;
  return cx.arena.make<Template>(&decl, &decl, cx.at.scope, isMember ? cx.at.horizon : cx.declarationCount + 1);
}

bool sameWrittenType(const syntax::TemplateDecl& a, const syntax::TypeSpec& x, const syntax::TemplateDecl& b,
                     const syntax::TypeSpec& y) {
  for (size_t i = 0; i < a.parameters.size(); ++i)
    if (a.parameters[i].name == x.name.symbol)
      return b.parameters[i].name == y.name.symbol;
  return x.name.symbol == y.name.symbol;
}

/// The earlier prototype that a function template defines, or null.
Template* findPrototype(const Entity* entity, const syntax::TemplateDecl& decl) {
  const auto& function = decl.inner->as<syntax::FunctionDecl>();
  for (const auto* link = entity && entity->is(EntityKind::Functions) ? entity->overloads : nullptr; link;
       link = link->next) {
    if (!link->value.pattern)
      continue;
    const syntax::TemplateDecl& other = *link->value.pattern->declaration;
    const auto& earlier = other.inner->as<syntax::FunctionDecl>();
    auto same = [&](const syntax::VariableDecl* x, const syntax::VariableDecl* y) {
      return sameWrittenType(other, *x->type, decl, *y->type);
    };
    if ((!earlier.body || !function.body) && other.parameters.size() == decl.parameters.size() &&
        specificity(other) == specificity(decl) &&
        std::equal(earlier.parameters.begin(), earlier.parameters.end(), function.parameters.begin(),
                   function.parameters.end(), same))
      return link->value.pattern;
  }
  return nullptr;
}

void redefine(Context& cx, Template& pattern, const syntax::TemplateDecl& decl) {
  pattern.declaration = &decl;
  pattern.horizon = std::max(pattern.horizon, cx.declarationCount);
}

void declareFunctionTemplate(Context& cx, const syntax::TemplateDecl& decl, Scope* scope) {
  if (Template* prototype = findPrototype(findOwnMember(cx, scope, decl.name.symbol), decl)) {
    if (decl.inner->as<syntax::FunctionDecl>().body)
      redefine(cx, *prototype, decl);
  } else if (scope != cx.at.scope) {
    cx.error(decl.loc, "'{}' matches no template in '{}'", cx.text(decl.name.symbol), scope->name);
  } else {
    addOverload(cx, decl.name.symbol, decl.loc, {nullptr, makeTemplate(cx, decl), 0});
  }
}

void declareOtherTemplate(Context& cx, const syntax::TemplateDecl& decl) {
  const auto* record = decl.inner->tryAs<syntax::RecordDecl>();
  const Entity* earlier = findInnermost(cx, decl.name.symbol);
  if (record && earlier && earlier->is(EntityKind::TypeTemplate)) {
    const auto* previous = earlier->pattern->declaration->inner->tryAs<syntax::RecordDecl>();
    if (previous && record->isDefinition && !previous->isDefinition)
      return redefine(cx, *earlier->pattern, decl);
    if (previous && !record->isDefinition)
      return;
  }
  Entity entity = Entity::of(
      decl.inner->is<syntax::VariableDecl>() ? EntityKind::VariableTemplate : EntityKind::TypeTemplate, decl.loc);
  entity.pattern = makeTemplate(cx, decl);
  declare(cx, decl.name.symbol, entity);
}

/// The template that a specialisation or an out-of-line member names. Null after an error.
Template* findPrimary(Context& cx, const syntax::Name& name) {
  const Entity entity = resolveName(cx, name);
  if (entity.is(EntityKind::TypeTemplate) || entity.is(EntityKind::VariableTemplate))
    return entity.pattern;
  if (entity)
    cx.error(name.loc, "'{}' is not a template that can be specialised", cx.text(name.symbol));
  return nullptr;
}

void specializeFunction(Context& cx, const syntax::TemplateDecl& decl, const syntax::FunctionDecl& written) {
  Scope* scope = written.name.scope ? resolveScope(cx, *written.name.scope) : cx.at.scope;
  TemplateValueList explicitValues;
  if (!scope || !resolveTemplateArguments(cx, written.name, explicitValues))
    return;
  const Excursion excursion(cx, scope);
  const FunctionInfo* signature = makeFunction(cx, written, scope);
  SmallVector<const Type*, 8> types;
  for (const Variable* parameter : signature->declaredParameters())
    types.push_back(parameter->type);
  const Entity entity = findUnqualified(cx, written.name.symbol);
  FunctionInfo* best = nullptr;
  for (const auto* link = entity.is(EntityKind::Functions) ? entity.overloads : nullptr; link; link = link->next) {
    Template* pattern = link->value.pattern;
    FunctionInfo* function = pattern ? deduceFunction(cx, *pattern, asSpan(explicitValues), asSpan(types), written.loc,
                                                      signature->returnType)
                             : link->value.function->isInstance ? link->value.function
                                                                : nullptr;
    if (function && sameParameters(*function, *signature) &&
        (!best ||
         (pattern && best->pattern && specificity(*pattern->declaration) > specificity(*best->pattern->declaration))))
      best = function;
  }
  if (!best)
    return cx.error(written.loc, "no template matches '{}'", spellSignature(*signature));
  if (decl.isExplicitInstantiation)
    return requireBody(cx, *best, written.loc);
  if (written.body && std::exchange(best->isSpecialized, true))
    return cx.error(written.loc, "'{}' is already defined", best->name);
  mergeFunction(cx, *best, *signature);
  if (written.body && !scope->isInTemplate)
    requireBody(cx, *best, written.loc);
}

void specializeFully(Context& cx, const syntax::TemplateDecl& decl, Template& pattern) {
  bool isNew = false;
  Instance* instance = resolveInstance(cx, pattern, decl.inner->name, isNew);
  const auto* record = decl.inner->tryAs<syntax::RecordDecl>();
  if (!instance || decl.inner->kind != pattern.declaration->inner->kind)
    return;
  if (!record) {
    instance->entity = instantiateVariable(cx, pattern, {&decl, {}}, decl.loc);
    return;
  }
  if (isNew)
    instance->entity = makeRecordInstance(cx, *instance, decl.loc);
  Scope* scope = instance->entity.type->record->scope;
  if (decl.isExplicitInstantiation || !record->isDefinition)
    return;
  if (scope->hasBeenDefined)
    return cx.error(decl.loc, "'{}' is specialised after it was defined or used", scope->name);
  defineInstance(cx, scope, cx.makeScope(ScopeKind::Directive, pattern.scope, ""), *record);
}

/// `template <...> R Outer<...>::member`: the part of the name that is the struct template, or null.
const syntax::Name* dependentScope(const syntax::TemplateDecl& decl) {
  const syntax::Name* scope = decl.name.scope;
  return scope && scope->arguments && !decl.parameters.empty() ? scope : nullptr;
}

/// A scope that binds an out-of-line member's names for the arguments of `instance`.
Scope* bindOutOfLine(Context& cx, Scope* instance, const syntax::TemplateDecl& member) {
  TemplateValueList values;
  Deduction(cx, instance->pattern->scope, member.parameters, values)
      .matchArguments(*member.name.scope->arguments, instance->arguments);
  return bindParameters(cx, instance, member.parameters, asSpan(values));
}

void addOutOfLineMember(Context& cx, Template& pattern, const syntax::TemplateDecl& decl) {
  cx.prepend(pattern.outOfLineMembers, &decl);
  // Instances that came before a static member's definition get it now.
  for (const auto* link = pattern.records; link; link = link->next)
    if (const Entity* member = findOwnMember(cx, link->value, decl.name.symbol);
        member && member->is(EntityKind::Variable))
      instantiateStaticMember(cx, link->value, *member->variable, decl.name.symbol);
}

/// Gives an instance that has only a prototype the definition that came later, if there is one.
void findLateDefinition(Context& cx, FunctionInfo& function) {
  auto adopt = [&](const syntax::FunctionDecl& decl, Scope* context) {
    const Trial trial(cx, context);
    const FunctionInfo* later = makeFunction(cx, decl, function.home);
    if (!trial.failed() && sameParameters(function, *later))
      mergeFunction(cx, function, *later);
  };
  if (const Template* pattern = function.pattern)
    adopt(pattern->declaration->inner->as<syntax::FunctionDecl>(),
          bindParameters(cx, pattern->scope, pattern->declaration->parameters, function.arguments));
  Scope* owner = function.home;
  for (const auto* link = owner->pattern ? owner->pattern->outOfLineMembers : nullptr;
       link && !function.declaration->body; link = link->next) {
    const syntax::TemplateDecl& member = *link->value;
    const auto* inner = member.inner->tryAs<syntax::TemplateDecl>();
    const auto* decl = (inner ? inner->inner : member.inner)->tryAs<syntax::FunctionDecl>();
    if (!decl || cx.text(decl->name.symbol) != function.name || (inner != nullptr) != (function.pattern != nullptr))
      continue;
    Scope* context = bindOutOfLine(cx, owner, member);
    adopt(*decl, inner ? bindParameters(cx, context, inner->parameters, function.arguments) : context);
  }
}

} // namespace

void declareTemplate(Context& cx, const syntax::TemplateDecl& decl) {
  const syntax::Decl& inner = *decl.inner;
  const auto* function = inner.tryAs<syntax::FunctionDecl>();
  if (cx.at.inBlock)
    return cx.error(decl.loc, "a template cannot be declared in a function");
  if (const syntax::Name* outer = dependentScope(decl)) {
    if (Template* pattern = findPrimary(cx, *outer))
      addOutOfLineMember(cx, *pattern, decl);
  } else if (inner.is<syntax::TemplateDecl>()) {
    declareTemplate(cx, inner.as<syntax::TemplateDecl>());
  } else if (function && decl.parameters.empty()) {
    specializeFunction(cx, decl, *function);
  } else if (function && inner.name.arguments) {
    cx.error(decl.loc, "a function template cannot be partially specialised");
  } else if (function) {
    if (Scope* scope = inner.name.scope ? resolveScope(cx, *inner.name.scope) : cx.at.scope)
      declareFunctionTemplate(cx, decl, scope);
  } else if (!inner.name.arguments) {
    decl.parameters.empty() ? checkDeclaration(cx, inner) : declareOtherTemplate(cx, decl);
  } else if (Template* pattern = findPrimary(cx, inner.name);
             pattern && pattern->declaration->inner->kind == inner.kind) {
    decl.parameters.empty() ? specializeFully(cx, decl, *pattern) : cx.prepend(pattern->partialSpecializations, &decl);
    pattern->horizon = std::max(pattern->horizon, cx.declarationCount);
  }
}

Entity instantiate(Context& cx, Template& pattern, const syntax::Name& name) {
  const syntax::Decl& inner = *pattern.declaration->inner;
  bool isNew = false;
  Instance* instance = resolveInstance(cx, pattern, name, isNew);
  if (!instance)
    return inner.is<syntax::VariableDecl>() ? Entity() : Entity::ofType(cx.types.error());
  if (const auto* alias = inner.tryAs<syntax::TypedefDecl>(); alias && isError(instance->entity.type)) {
    // An alias that fails only rules out the template that names it, so it is tried again each time.
    const Excursion excursion(cx,
                              bindParameters(cx, pattern.scope, pattern.declaration->parameters, instance->arguments));
    instance->entity.type = resolveAlias(cx, *alias, instance->entity.isConst);
  } else if (isNew && inner.is<syntax::RecordDecl>()) {
    instance->entity = makeRecordInstance(cx, *instance, name.loc);
  } else if (isNew) {
    instance->entity = instantiateVariable(cx, pattern, chooseDefinition(cx, pattern, instance->arguments), name.loc);
  }
  return instance->entity;
}

void instantiateRecord(Context& cx, Scope* scope, SourceLoc loc) {
  const Template& pattern = *scope->pattern;
  const Chosen chosen = chooseDefinition(cx, pattern, scope->arguments);
  const auto& decl = chosen.decl->inner->as<syntax::RecordDecl>();
  if (!decl.isDefinition)
    return;
  const Instantiation instantiation(cx, pattern.scope, &pattern, loc);
  defineInstance(cx, scope, bindChosen(cx, pattern, chosen), decl);
  cx.prepend(scope->pattern->records, scope);
  instantiation.finish(scope->name);
}

FunctionInfo* deduceFunction(Context& cx, Template& pattern, TemplateValues explicitValues,
                             std::span<const Type* const> argumentTypes, SourceLoc loc, const Type* result) {
  const syntax::TemplateDecl& decl = *pattern.declaration;
  const auto& written = decl.inner->as<syntax::FunctionDecl>();
  TemplateValueList values(explicitValues.begin(), explicitValues.end());
  Deduction deduction(cx, pattern.scope, decl.parameters, values);
  for (size_t i = 0; i < std::min(argumentTypes.size(), written.parameters.size()); ++i)
    deduction.matchParameter(*written.parameters[i], argumentTypes[i]);
  if (result)
    deduction.matchType(*written.returnType, result);
  const Trial trial(cx, pattern.scope);
  if (argumentTypes.size() > written.parameters.size() || !deduction.isConsistent() ||
      !completeArguments(cx, decl, pattern, values, loc))
    return nullptr;
  const auto [instance, isNew] = findInstance(cx, pattern, asSpan(values), loc);
  if (!isNew)
    return instance->function;
  const Nested nested(cx, loc, 4);
  cx.at.scope = bindParameters(cx, pattern.scope, decl.parameters, instance->arguments);
  FunctionInfo* function = makeFunction(cx, written, pattern.scope);
  const auto& first = pattern.first->inner->as<syntax::FunctionDecl>();
  if (first.returnType->modifiers.has(syntax::Modifier::Static) && function->hasThis()) {
    FunctionInfo* prototype = makeFunction(cx, first, pattern.scope);
    mergeFunction(cx, *prototype, *function);
    function = prototype;
  }
  for (size_t i = 0; i < first.parameters.size(); ++i)
    function->defaults[i] = function->defaults[i] ? function->defaults[i] : first.parameters[i]->initializer;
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
    if (!function.declaration->body)
      findLateDefinition(cx, function);
    if (!function.declaration->body)
      continue;
    cx.instantiationDepth = pending.depth;
    const Template* pattern = function.isSpecialized || function.owner ? nullptr : function.pattern;
    const Instantiation instantiation(cx, function.context, pattern, pending.requestedAt);
    checkBody(cx, function);
    instantiation.finish(function.name);
  }
}

void instantiateStaticMember(Context& cx, Scope* scope, Variable& variable, Symbol symbol) {
  for (const auto* link = scope->pattern ? scope->pattern->outOfLineMembers : nullptr; link; link = link->next) {
    const auto* decl = link->value->inner->tryAs<syntax::VariableDecl>();
    if (decl && decl->name.symbol == symbol) {
      const Excursion excursion(cx, bindOutOfLine(cx, scope, *link->value));
      return defineStaticMember(cx, variable, *decl);
    }
  }
}

} // namespace dxilc::sema
