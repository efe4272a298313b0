#include "hlsl/sema/checker/declarations.h"

#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

void declareAlias(Context& cx, const syntax::TypedefDecl& decl) {
  Entity entity = Entity::ofType(nullptr, decl.loc);
  entity.type = resolveAlias(cx, decl, entity.isConst);
  // `typedef struct { ... } Name;` names the struct.
  if (const Record* record = entity.type->record; record && record->name.empty())
    record->scope->record->name = qualify(cx, cx.at.scope, record->scope->name = cx.text(decl.name.symbol));
  declare(cx, decl.name.symbol, entity);
}

Scope* openNamespace(Context& cx, const syntax::NamespaceDecl& decl) {
  const Symbol symbol = decl.name.symbol;
  if (symbol == Symbol::Empty)
    return cx.at.scope;
  if (const Entity* earlier = findInnermost(cx, symbol); earlier && earlier->is(EntityKind::Namespace))
    return earlier->scope;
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
  Scope* scope = resolveScope(cx, name);
  if (!scope || scope->kind == ScopeKind::Namespace)
    return scope;
  cx.error(name.loc, "'{}' is not a namespace", cx.text(name.symbol));
  return nullptr;
}

void useNamespace(Context& cx, const syntax::Decl& decl) {
  Scope* used = resolveNamespace(cx, decl.name);
  if (!used)
    return;
  // In a block, a nameless scope carries the directive until the block ends.
  if (cx.at.inBlock)
    cx.at.scope = cx.makeScope(ScopeKind::Directive, cx.at.scope, "");
  cx.prepend(cx.at.scope->inherited, used);
}

void useName(Context& cx, const syntax::Decl& decl) {
  const Entity entity = resolveName(cx, decl.name);
  if (entity.is(EntityKind::Functions)) {
    for (const auto* link = entity.overloads; link; link = link->next)
      addOverload(cx, decl.name.symbol, decl.loc, link->value);
    return;
  }
  const Entity* earlier = findInnermost(cx, decl.name.symbol);
  if (entity && (!earlier || earlier->loc != entity.loc))
    declare(cx, decl.name.symbol, entity);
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

const Type* resolveAlias(Context& cx, const syntax::TypedefDecl& decl, bool& isConst) {
  checkModifiers(cx, *decl.type, DeclPlace::Typedef, decl.loc);
  const WrittenType written = resolveWrittenType(cx, *decl.type);
  isConst = written.isConst;
  return applyDimensions(cx, written.type, decl.dimensions, decl.loc);
}

void checkDeclaration(Context& cx, const syntax::Decl& decl) {
  using Kind = syntax::DeclKind;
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
