#include "hlsl/sema/checker/declarations.h"

#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

/// The built-in types are declared in the global scope. Shaders supply those with a width, which some versions lack.
void protectBuiltinType(Context& cx, const syntax::Decl& decl) {
  if (cx.at.inBlock || cx.at.scope != cx.globalScope || cx.at.buffer || !decl.name.isSimple() ||
      decl.name.symbol == Symbol::Empty)
    return;
  const Entity& builtin = findBuiltin(cx, decl.name.symbol);
  const std::string_view name = cx.text(decl.name.symbol);
  const bool isTemplate = builtin.is(EntityKind::ObjectTemplate) || builtin.is(EntityKind::BuiltinTemplate);
  const bool isBasic = builtin.is(EntityKind::Type) && builtin.caveat == TypeCaveat::None && !name.ends_with("_t") &&
                       (builtin.type->is(TypeKind::Scalar) || builtin.type->is(TypeKind::String));
  if (!isTemplate && !isBasic)
    return;
  const auto* alias = decl.tryAs<syntax::TypedefDecl>();
  if (isTemplate || !alias || resolveAlias(cx, *alias).type != builtin.type)
    cx.error(decl.loc, "'{}' is a built-in type, and cannot be declared again here", name);
}

void declareAlias(Context& cx, const syntax::TypedefDecl& decl) {
  Entity entity = resolveAlias(cx, decl);
  entity.isAlias = true;
  // `typedef struct { ... } Name;` names the struct.
  if (const Record* record = entity.type->record; record && record->name.empty())
    record->scope->record->name = qualify(cx, cx.at.scope, record->scope->name = cx.text(decl.name.symbol));
  declare(cx, decl.name.symbol, entity);
}

Scope* openNamespace(Context& cx, const syntax::NamespaceDecl& decl) {
  const Symbol symbol = decl.name.symbol;
  if (symbol == Symbol::Empty)
    return cx.at.scope;
  if (const Entity* earlier = findInnermost(cx, symbol); earlier && earlier->is(EntityKind::Namespace) &&
                                                         earlier->scope->parent == cx.at.scope &&
                                                         earlier->scope->name == cx.text(symbol)) {
    if (cx.observer)
      cx.observer->redeclared(earlier->loc, decl.loc);
    return earlier->scope;
  }
  const Entity& builtin = findBuiltin(cx, symbol);
  const bool extendsBuiltin = cx.at.scope == cx.globalScope && builtin.is(EntityKind::Namespace);
  Scope* scope = extendsBuiltin ? builtin.scope : cx.makeScope(ScopeKind::Namespace, cx.at.scope, cx.text(symbol));
  declare(cx, symbol, Entity::ofNamespace(scope, decl.loc));
  return scope;
}

void declareNamespace(Context& cx, const syntax::NamespaceDecl& decl) {
  const Nested nested(cx, decl.loc);
  Scope* scope = openNamespace(cx, decl);
  const Excursion excursion(cx);
  cx.at.scope = scope;
  for (const syntax::Decl* member : decl.members)
    checkDeclaration(cx, *member);
}

Scope* resolveNamespace(Context& cx, const syntax::Name& name) {
  const Entity entity = resolveName(cx, name, Wanted::Namespace);
  return entity.is(EntityKind::Namespace) ? entity.scope : nullptr;
}

void useNamespace(Context& cx, const syntax::Decl& decl) {
  if (!cx.at.inBlock && cx.at.scope->kind != ScopeKind::Namespace)
    return cx.error(decl.loc, "a struct cannot use a namespace");
  Scope* used = resolveNamespace(cx, decl.name);
  if (!used)
    return;
  // In a block, a nameless scope carries the directive until the block ends, and no horizon is before it.
  if (cx.at.inBlock)
    cx.at.scope = cx.makeScope(ScopeKind::View, cx.at.scope, "");
  cx.prepend(cx.at.scope->directives, {used, cx.at.inBlock ? 0 : ++cx.declarationCount});
}

/// Why a using-declaration here cannot name a member of that scope, or nothing.
std::string_view faultOfUsing(const Context& cx, const Scope* source, const Entity& entity) {
  const Scope* here = cx.at.scope;
  if (!source || entity.is(EntityKind::Namespace))
    return "it must name a member of a namespace or a base";
  const bool isFromStruct = source->kind == ScopeKind::Record || source->kind == ScopeKind::Unknown;
  if (cx.at.inBlock || here->kind != ScopeKind::Record)
    return isFromStruct ? "only a struct can use a member of a struct" : "";
  if (source->kind == ScopeKind::Unknown || (here->hasUnknownBase && isFromStruct && source != here))
    return "";
  const auto isOrExtendsSource = [&](const Scope* base) {
    return base == source || (source->type && distanceToBase(base->type, source->type) != 0);
  };
  for (const auto* link = here->bases; link; link = link->next)
    if (isOrExtendsSource(link->value))
      return "";
  return "a struct can only use a member of its base";
}

void useName(Context& cx, const syntax::Decl& decl) {
  const Lookup found = lookUp(cx, decl.name);
  Entity entity = requireFound(cx, found, decl.name);
  if (!entity)
    return;
  if (const std::string_view fault = faultOfUsing(cx, found.scope, entity); !fault.empty())
    return cx.error(decl.loc, "this using-declaration of '{}' is not valid: {}", cx.text(decl.name.symbol), fault);
  entity.loc = decl.loc;
  entity.isForeign = true;
  const Entity* tag = std::exchange(entity.hidden, nullptr);
  if (entity.is(EntityKind::Functions))
    for (const auto* link = entity.overloads; link; link = link->next)
      useOverload(cx, decl.name.symbol, decl.loc, link->value);
  else
    declare(cx, decl.name.symbol, entity);
  if (tag && tag->order <= cx.at.scope->horizon)
    declare(cx, decl.name.symbol, *tag);
}

void checkStaticAssert(Context& cx, const syntax::StaticAssertDecl& decl) {
  const Expr* condition = fold(cx, toCondition(cx, checkExpr(cx, *decl.condition)));
  const auto* constant = condition->tryAs<ConstantExpr>();
  if (!constant && !isError(condition))
    cx.error(syntax::startOf(*decl.condition), "the condition of a static assertion must be constant");
  else if (constant && constant->components.front().bits == 0)
    cx.error(decl.loc, "static assertion failed{}{}", decl.message.empty() ? "" : ": ", decl.message);
}

} // namespace

Entity resolveAlias(Context& cx, const syntax::TypedefDecl& decl) {
  checkModifiers(cx, *decl.type, DeclPlace::Typedef, decl.loc);
  const WrittenType written = resolveWrittenType(cx, *decl.type);
  if (cx.options.target.isVulkan())
    noteRequirements(cx, written.type, checkAttributes(cx, decl.attributes, AttributeSubject::Other));
  return Entity::ofType(applyDimensions(cx, written, decl.dimensions, decl.loc), written.qualifiers, decl.loc);
}

void checkDeclaration(Context& cx, const syntax::Decl& decl) {
  using Kind = syntax::DeclKind;
  if (decl.kind == Kind::Variable || decl.kind == Kind::Typedef)
    protectBuiltinType(cx, decl);
  switch (decl.kind) {
  case Kind::Variable: declareVariable(cx, decl.as<syntax::VariableDecl>()); break;
  case Kind::Function: declareFunction(cx, decl.as<syntax::FunctionDecl>()); break;
  case Kind::Record: declareRecord(cx, decl.as<syntax::RecordDecl>()); break;
  case Kind::Enum: declareEnum(cx, decl.as<syntax::EnumDecl>()); break;
  case Kind::Typedef: declareAlias(cx, decl.as<syntax::TypedefDecl>()); break;
  case Kind::Buffer: declareBuffer(cx, decl.as<syntax::BufferDecl>()); break;
  case Kind::Namespace: declareNamespace(cx, decl.as<syntax::NamespaceDecl>()); break;
  case Kind::NamespaceAlias:
    if (Scope* target = resolveNamespace(cx, decl.as<syntax::NamespaceAliasDecl>().target))
      declare(cx, decl.name.symbol, Entity::ofNamespace(target, decl.loc));
    break;
  case Kind::UsingNamespace: useNamespace(cx, decl); break;
  case Kind::Using: useName(cx, decl); break;
  case Kind::Template: declareTemplate(cx, decl.as<syntax::TemplateDecl>()); break;
  case Kind::StaticAssert: checkStaticAssert(cx, decl.as<syntax::StaticAssertDecl>()); break;
  }
}

} // namespace dxilc::sema
