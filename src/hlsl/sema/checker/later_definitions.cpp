// Members of struct templates that are defined outside them.
//
// Such a definition is matched with its declaration once, in the template as it was written. An instance then finds
// it by the declaration's syntax.

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

using Headers = std::span<const syntax::TemplateDecl* const>;

/// A copy of the scopes around a declaration, with the definition's own names for the parameters and its own horizon.
/// So the members of a struct hide its parameters, as C++ wants.
Scope* renameParameters(Context& cx, Scope* scope, Headers headers, u32 horizon) {
  if (!scope->isInTemplate() || headers.empty()) {
    Scope* view = cx.makeScope(ScopeKind::View, scope, "");
    view->horizon = horizon;
    return view;
  }
  if (scope->kind == ScopeKind::View)
    return renameParameters(cx, scope->parent, headers, horizon);
  if (scope->kind != ScopeKind::TemplateParameters) {
    Scope* copy = cx.arena.make<Scope>(*scope);
    copy->placeIn(renameParameters(cx, scope->parent, headers, horizon));
    return copy;
  }
  Scope* parent = renameParameters(cx, scope->parent, headers.first(headers.size() - 1), horizon);
  const TemplateParameters parameters = headers.back()->parameters;
  return scope->isGeneric() ? bindUnknowns(cx, parent, parameters)
                            : bindParameters(cx, parent, parameters, scope->arguments);
}

Located locate(Context& cx, const LaterDefinition& later, Scope* context) {
  const auto headers = headersOf(*later.written);
  return {headers.back()->inner, renameParameters(cx, context, asSpan(headers), later.horizon)};
}

void defineWaitingMember(Context& cx, const StaticMember& member, const LaterDefinition& later) {
  if (member.variable->initializer)
    return;
  const Located definition = locate(cx, later, member.scope);
  const Excursion excursion(cx, definition.scope);
  cx.at = {.scope = definition.scope,
           .body = cx.at.body,
           .diagnostics = &cx.userDiagnostics,
           .localFloor = cx.at.localFloor};
  defineStaticMember(cx, *member.variable, definition.decl->as<syntax::VariableDecl>());
}

/// One definition, checked at a position within the template as it was written.
class OutsideDefinition {
public:
  OutsideDefinition(Context& cx, const LaterDefinition& later, Scope* owner, const syntax::TemplateDecl* ownHeader)
      : cx_(cx), later_(later), owner_(owner), ownHeader_(ownHeader),
        member_(findOwnMember(cx, owner, later.written->name.symbol)) {}

  /// False if it matches no declaration.
  bool define(const syntax::Decl& decl) {
    if (!member_)
      return false;
    if (const auto* function = decl.tryAs<syntax::FunctionDecl>())
      return member_->is(EntityKind::Functions) && defineFunction(*function);
    if (const auto* record = decl.tryAs<syntax::RecordDecl>())
      return defineStruct(*record);
    return decl.is<syntax::VariableDecl>() && member_->is(EntityKind::Variable) &&
           defineVariable(decl.as<syntax::VariableDecl>());
  }

private:
  /// False if there is a definition already.
  bool attach(const syntax::Decl& declaration, bool isDefinition) {
    if (cx_.observer)
      cx_.observer->redeclared(declaration.loc, later_.written->name.loc);
    if (!isDefinition && cx_.laterDefinitions.try_emplace({&declaration, nullptr}, later_).second)
      return true;
    reportRedefinition(cx_, cx_.text(declaration.name.symbol), later_.written->loc, declaration.loc);
    return false;
  }

  /// Two spellings of one type may differ until the parameters are known, so a sole near match will do.
  FunctionInfo* findDeclared(const FunctionInfo& later) const {
    const auto types = checkTemplateParameters(cx_, ownHeader_ ? ownHeader_->parameters : TemplateParameters());
    const auto mayBeSame = [](const Variable* a, const Variable* b) {
      return a->type->plain == b->type->plain || (isError(a->type) && isError(b->type));
    };
    SmallVector<FunctionInfo*, 2> near;
    for (const auto* link = member_->overloads; link; link = link->next, ++cx_.steps) {
      const Template* pattern = link->value.pattern;
      FunctionInfo* function = pattern ? pattern->signature : link->value.function;
      if (function->home != owner_ || (pattern ? pattern->primary.parameterTypes.size() : 0) != types.size())
        continue;
      if (pattern ? redeclaresTemplate(*pattern, types, later) : sameParameters(*function, later))
        return function;
      if (std::ranges::equal(function->declaredParameters(), later.declaredParameters(), mayBeSame))
        near.push_back(function);
    }
    return near.size() == 1 ? near.front() : nullptr;
  }

  bool defineFunction(const syntax::FunctionDecl& decl) {
    const FunctionInfo* later = makeFunction(cx_, decl, owner_);
    FunctionInfo* function = findDeclared(*later);
    if (function && decl.body && attach(*function->declaration, function->declaration->body != nullptr)) {
      mergeFunction(cx_, *function, *later);
      checkBody(cx_, *function);
    }
    return function != nullptr;
  }

  bool defineStruct(const syntax::RecordDecl& decl) {
    const syntax::Decl* declaration = nullptr;
    const Type* type = nullptr;
    if (ownHeader_ && member_->is(EntityKind::TypeTemplate)) {
      declaration = member_->pattern->primary.written->inner;
      type = dependentInstance(cx_, valueOfTemplate(cx_, *member_->pattern), cx_.at.scope->arguments);
    } else if (const Scope* members = !ownHeader_ && member_->isTag ? membersOf(cx_, member_->type) : nullptr) {
      declaration = members->declaration;
      type = member_->type;
    }
    const auto* record = declaration ? declaration->tryAs<syntax::RecordDecl>() : nullptr;
    if (record && decl.isDefinition && attach(*record, record->isDefinition))
      defineGenericRecord(cx_, type, decl);
    return record != nullptr;
  }

  bool defineVariable(const syntax::VariableDecl& decl) {
    const auto members = owner_->declaration->members;
    const auto found = std::ranges::find_if(members, [&](const syntax::Decl* member) {
      return member->is<syntax::VariableDecl>() && member->name.symbol == decl.name.symbol;
    });
    if (found == members.end())
      return false;
    if (!decl.initializer || !attach(**found, (*found)->as<syntax::VariableDecl>().initializer != nullptr))
      return true;
    defineStaticMember(cx_, *member_->variable, decl);
    for (const auto* link = std::exchange(cx_.waitingMembers[*found], nullptr); link; link = link->next)
      defineWaitingMember(cx_, link->value, later_);
    return true;
  }

  Context& cx_;
  LaterDefinition later_;
  Scope* owner_;
  /// Null unless the member is a template itself.
  const syntax::TemplateDecl* ownHeader_;
  const Entity* member_;
};

} // namespace

SmallVector<const syntax::TemplateDecl*, 2> headersOf(const syntax::TemplateDecl& decl) {
  SmallVector<const syntax::TemplateDecl*, 2> headers{&decl};
  while (const auto* inner = headers.back()->inner->tryAs<syntax::TemplateDecl>())
    headers.push_back(inner);
  return headers;
}

void defineOutside(Context& cx, const syntax::TemplateDecl& decl, Scope* owner) {
  const std::string_view name = cx.text(decl.name.symbol);
  if (decl.name.arguments)
    return cx.error(decl.loc, "specialising '{}' outside its struct template is not supported", name);
  auto headers = headersOf(decl);
  const syntax::Decl& member = *headers.back()->inner;
  const syntax::TemplateDecl* ownHeader = headers.size() > owner->level ? headers.back() : nullptr;
  if (ownHeader)
    headers.pop_back();
  const LaterDefinition later{&decl, cx.declarationCount};
  Scope* context = renameParameters(cx, owner, asSpan(headers), later.horizon);
  const GenericScope generic(cx, ownHeader ? bindUnknowns(cx, context, ownHeader->parameters) : context);
  if (!OutsideDefinition(cx, later, owner, ownHeader).define(member))
    cx.error(decl.loc, "'{}' matches no declaration in '{}'", name, owner->name);
}

Located findDefinition(Context& cx, const syntax::Decl& declaration, const Scope* owner, Scope* context) {
  auto found = cx.laterDefinitions.find({&declaration, owner});
  if (found == cx.laterDefinitions.end())
    found = cx.laterDefinitions.find({&declaration, nullptr});
  return found == cx.laterDefinitions.end() ? Located{&declaration, context} : locate(cx, found->second, context);
}

void requireStaticMember(Context& cx, const Variable& variable) {
  const auto unused = cx.unusedMembers.find(&variable);
  if (unused == cx.unusedMembers.end())
    return;
  const StaticMember member = unused->second;
  cx.unusedMembers.erase(unused);
  if (const auto found = cx.laterDefinitions.find({member.declaration, nullptr}); found != cx.laterDefinitions.end())
    defineWaitingMember(cx, member, LaterDefinition(found->second));
  else
    cx.prepend(cx.waitingMembers[member.declaration], member);
}

} // namespace dxilc::sema
