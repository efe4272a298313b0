// Declaring templates, and checking them as they were written.

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

bool hasDefault(const syntax::TemplateParameter& parameter) {
  return parameter.defaultValue.type || parameter.defaultValue.value;
}

void addDefaults(Context& cx, Template& pattern, const Definition& source) {
  const TemplateParameters parameters = source.written->parameters;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!hasDefault(parameters[i]))
      continue;
    if (pattern.defaults[i].written)
      cx.error(parameters[i].loc, "a default argument of '{}' is given again", pattern.name);
    pattern.defaults[i] = source;
  }
}

/// One declaration of a template, whose parameters stand for themselves while this lives.
class TemplateDeclaration {
public:
  TemplateDeclaration(Context& cx, const syntax::TemplateDecl& decl, Scope* owner)
      : cx_(cx), decl_(decl), lexical_(cx.at), owner_(owner), before_{&decl, cx.makeView(owner)},
        parameters_(bindUnknowns(cx, cx.makeView(owner), decl.parameters)), generic_(cx, parameters_),
        parameterTypes_(checkTemplateParameters(cx, decl.parameters)) {}

  void declareFunction() {
    const auto& written = decl_.inner->as<syntax::FunctionDecl>();
    FunctionInfo* signature = makeFunction(cx_, written, owner_);
    if (Template* earlier = findEarlierFunction(*signature)) {
      if (redeclareFunction(*earlier, *signature))
        signature = earlier->signature;
    } else if (Template* pattern = makeTemplate()) {
      pattern->signature = signature;
      enter([&] { addOverload(cx_, decl_.name.symbol, decl_.loc, {nullptr, pattern, 0}); });
    }
    if (parameters_->isGeneric())
      finishFunction(cx_, *signature, written);
  }

  void declareAlias() {
    const auto& written = decl_.inner->as<syntax::TypedefDecl>();
    const Entity type = resolveAlias(cx_, written);
    Template* earlier = findEarlier(syntax::DeclKind::Typedef);
    if (earlier && isSameEntity(findInstance(cx_, *earlier, parameters_->arguments, decl_.loc).first->entity, type))
      return addDefaults(cx_, *earlier, before_);
    if (Template* pattern = declareName(EntityKind::TypeTemplate)) {
      pattern->primary.view = before_.view;
      findInstance(cx_, *pattern, parameters_->arguments, decl_.loc).first->entity = type;
    }
  }

  void declareVariable() {
    if (declareName(EntityKind::VariableTemplate) && parameters_->isGeneric())
      sema::declareVariable(cx_, decl_.inner->as<syntax::VariableDecl>());
  }

  void declareRecord() {
    const auto& written = decl_.inner->as<syntax::RecordDecl>();
    Template* pattern = findEarlier(syntax::DeclKind::Record);
    if (pattern && cx_.observer)
      cx_.observer->redeclared(pattern->primary.written->inner->loc, written.loc);
    if (pattern && !(written.isDefinition && isDefined(*pattern)))
      addDefaults(cx_, *pattern, before_);
    else
      pattern = declareName(EntityKind::TypeTemplate);
    if (!pattern || !written.isDefinition)
      return;
    pattern->primary = definition();
    if (parameters_->isGeneric())
      defineGenericRecord(cx_, dependentInstance(cx_, valueOfTemplate(cx_, *pattern), parameters_->arguments), written);
  }

private:
  static bool isDefined(const Template& record) {
    return record.primary.written->inner->as<syntax::RecordDecl>().isDefinition;
  }

  Definition definition() const { return {&decl_, parameters_->parent, parameterTypes_}; }

  /// Declares the template's name, which its body then sees.
  template <class Declare> void enter(Declare declareIt) {
    const Excursion excursion(cx_);
    cx_.at = lexical_;
    declareIt();
    parameters_->parent->memberHorizon = cx_.declarationCount;
    parameters_->horizon = parameters_->parent->horizon = std::min(cx_.at.scope->horizon, cx_.declarationCount);
  }

  /// Null after an error.
  Template* makeTemplate() const {
    if (decl_.name.scope) {
      cx_.error(decl_.loc, "'{}' matches no template in '{}'", cx_.text(decl_.name.symbol), owner_->name);
      return nullptr;
    }
    auto* pattern = cx_.arena.make<Template>(cx_.text(decl_.name.symbol), owner_, definition(),
                                             cx_.arena.array<Definition>(decl_.parameters.size()));
    addDefaults(cx_, *pattern, before_);
    return pattern;
  }

  Template* declareName(EntityKind kind) {
    Entity entity = Entity::of(kind, decl_.loc);
    entity.pattern = makeTemplate();
    if (entity.pattern)
      enter([&] { declare(cx_, decl_.name.symbol, entity); });
    return entity.pattern;
  }

  Template* findEarlier(syntax::DeclKind kind) const {
    const Entity* entity = findOwnMember(cx_, owner_, decl_.name.symbol);
    Template* pattern = entity && entity->is(EntityKind::TypeTemplate) ? entity->pattern : nullptr;
    return pattern && pattern->scope == owner_ && pattern->primary.written->inner->kind == kind &&
                   std::ranges::equal(pattern->primary.parameterTypes, parameterTypes_)
               ? pattern
               : nullptr;
  }

  Template* findEarlierFunction(const FunctionInfo& signature) const {
    const Entity* entity = findOwnMember(cx_, owner_, decl_.name.symbol);
    for (const auto* link = entity && entity->is(EntityKind::Functions) ? entity->overloads : nullptr; link;
         link = link->next, ++cx_.steps)
      if (Template* pattern = link->value.pattern;
          pattern && pattern->scope == owner_ && redeclaresTemplate(*pattern, parameterTypes_, signature))
        return pattern;
    return nullptr;
  }

  /// False after an error.
  bool redeclareFunction(Template& pattern, const FunctionInfo& later) {
    FunctionInfo& signature = *pattern.signature;
    // `template <> template <class U> void S<int>::f(U)` replaces the member of one instance.
    const bool replaces = owner_->isSubstituted && decl_.name.scope;
    const bool isRepeatedMember = owner_->kind == ScopeKind::Record && !decl_.name.scope;
    if (isRepeatedMember || (later.declaration->body && signature.declaration->body && !replaces))
      return reportRedefinition(cx_, pattern.name, later.loc, signature.loc), false;
    addDefaults(cx_, pattern, before_);
    if (later.declaration->body)
      cx_.laterDefinitions[{pattern.primary.written->inner, owner_}] = {&decl_, parameters_->horizon};
    mergeFunction(cx_, signature, later);
    return true;
  }

  Context& cx_;
  const syntax::TemplateDecl& decl_;
  Position lexical_;
  Scope* owner_;
  /// With a view that lacks the template itself.
  Definition before_;
  Scope* parameters_;
  GenericScope generic_;
  std::span<const Type*> parameterTypes_;
};

/// What the qualifier of a declaration names. Null after an error.
Scope* resolveOwner(Context& cx, const syntax::TemplateDecl& decl) {
  if (!decl.name.scope)
    return cx.at.scope;
  const Scope* lexical = cx.at.scope;
  const GenericScope generic(cx, cx.at.scope);
  for (const syntax::TemplateDecl* header : headersOf(decl))
    cx.at.scope = bindUnknowns(cx, cx.at.scope, header->parameters);
  cx.at.entersTemplates = true;
  Scope* owner = resolveScope(cx, *decl.name.scope);
  if (owner && owner->kind == ScopeKind::Unknown)
    cx.error(decl.name.scope->loc, "these arguments are those of no definition of '{}'",
             cx.text(decl.name.scope->symbol));
  else if (owner && !decl.isExplicitInstantiation && !encloses(lexical, owner))
    cx.error(decl.loc, "a member of '{}' cannot be defined in '{}'", owner->name, lexical->name);
  else
    return owner;
  return nullptr;
}

/// The template that a specialisation names. Null after an error.
Template* findPrimary(Context& cx, const syntax::TemplateDecl& decl, Scope* owner) {
  const syntax::Name& name = decl.name;
  const Lookup found = name.scope ? Lookup{findMember(cx, owner, name.symbol), owner} : lookUp(cx, name);
  const Entity entity = requireFound(cx, found, name);
  const bool isTemplate = entity.is(EntityKind::TypeTemplate) || entity.is(EntityKind::VariableTemplate);
  if (isTemplate && entity.pattern->primary.written->inner->kind == decl.inner->kind)
    return entity.pattern;
  if (entity)
    cx.error(name.loc, "'{}' is not a template that can be specialised", cx.text(name.symbol));
  return nullptr;
}

} // namespace

std::span<const Type*> checkTemplateParameters(Context& cx, TemplateParameters parameters) {
  const std::span<const Type*> types = cx.arena.array<const Type*>(parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].type)
      types[i] = resolveType(cx, *parameters[i].type)->plain;
    // In an instance, a default that is a number is computed only when it is used.
    if (!hasDefault(parameters[i]) || (parameters[i].type && !cx.at.scope->isGeneric()))
      continue;
    TemplateValue value = resolveTemplateArgument(cx, parameters[i].defaultValue);
    chooseTypeOrTemplate(cx, parameters[i].isTemplate, value, parameters[i].loc);
  }
  return types;
}

bool redeclaresTemplate(const Template& pattern, std::span<const Type* const> parameterTypes,
                        const FunctionInfo& signature) {
  return std::ranges::equal(pattern.primary.parameterTypes, parameterTypes) &&
         sameParameters(*pattern.signature, signature) &&
         pattern.signature->returnType->plain == signature.returnType->plain;
}

TemplateValue valueOfTemplate(Context& cx, Template& pattern) {
  const bool isAlias = pattern.primary.written->inner->is<syntax::TypedefDecl>();
  if (!pattern.scope->isDependent || isAlias)
    return {.pattern = &pattern};
  return {dependentMember(cx, pattern.scope->type, pattern.primary.written->name.symbol)};
}

void declareTemplate(Context& cx, const syntax::TemplateDecl& outermost) {
  if (cx.at.inBlock)
    return cx.error(outermost.loc, "a template cannot be declared in a function");
  Scope* owner = resolveOwner(cx, outermost);
  if (!owner)
    return;
  if (outermost.name.scope && owner->isDependent)
    return defineOutside(cx, outermost, owner);
  const syntax::TemplateDecl& decl = *headersOf(outermost).back();
  const syntax::Decl& inner = *decl.inner;
  const bool isFunction = inner.is<syntax::FunctionDecl>();
  if (isFunction && decl.parameters.empty())
    return specializeFunction(cx, decl, owner);
  if (isFunction && inner.name.arguments)
    return cx.error(decl.loc, "a function template cannot be partially specialised");
  if (inner.name.arguments) {
    if (Template* pattern = findPrimary(cx, decl, owner))
      specialize(cx, decl, *pattern);
    return;
  }
  if (decl.parameters.empty())
    return checkDeclaration(cx, inner);
  TemplateDeclaration declaration(cx, decl, owner);
  switch (inner.kind) {
  case syntax::DeclKind::Function: return declaration.declareFunction();
  case syntax::DeclKind::Record: return declaration.declareRecord();
  case syntax::DeclKind::Typedef: return declaration.declareAlias();
  case syntax::DeclKind::Variable: return declaration.declareVariable();
  default: return cx.error(decl.loc, "only a function, struct, alias or variable can be a template");
  }
}

} // namespace dxilc::sema
