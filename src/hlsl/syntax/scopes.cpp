#include "hlsl/syntax/scopes.h"
#include "base/format.h"

namespace dxilc::syntax {
namespace {

u64 keyOf(ScopeId scope, Symbol symbol) { return static_cast<u64>(scope) << 32 | indexOf(symbol); }

} // namespace

Scopes::Scopes(SymbolTable& symbols, const ParseOptions& options)
    : symbols_(symbols), options_(options), scopes_(2), links_(1), unlisted_(1) {}

ScopeId Scopes::create(bool isTemplateParameters) {
  scopes_.push_back({.parent = current_, .isTemplateParameters = isTemplateParameters});
  return ScopeId{static_cast<u32>(scopes_.size() - 1)};
}

void Scopes::link(ScopeId scope, ScopeId used) {
  if (scope == ScopeId::None || used == ScopeId::None)
    return;
  usesBuiltinNamespace_ |= at(used).builtinName != Symbol::Empty;
  const auto added = static_cast<u32>(links_.size());
  links_.push_back({used, 0});
  (at(scope).lastLink == 0 ? at(scope).firstLink : links_[at(scope).lastLink].next) = added;
  at(scope).lastLink = added;
}

void Scopes::linkOutwards(ScopeId scope, ScopeId qualifier) {
  for (; qualifier > ScopeId::Global; qualifier = at(qualifier).parent)
    if (!at(qualifier).isTemplateParameters)
      link(scope, qualifier);
}

ScopeId Scopes::declarationScope() {
  ScopeId scope = current_;
  while (at(scope).isTemplateParameters)
    scope = at(scope).parent;
  return scope;
}

void Scopes::declareIn(ScopeId scope, Symbol symbol, Meaning meaning) {
  if (!isIdentifier(symbol))
    return;
  SymbolFacts& facts = facts_[indexOf(symbol)];
  facts.needsSearch = true;
  facts.isTemplateSomewhere |= meaning.isTemplate();
  facts.isVariableSomewhere |= meaning.isVariable;
  if (meaning.isTemplate())
    listVariables(symbol);
  at(scope).hasMembers = true;
  Meaning& entry = entries_[keyOf(scope, symbol)];
  // A function may overload a template, and a variable may hide a struct whose members can still be named.
  if (meaning.kind != NameKind::Value || entry.kind != NameKind::ValueTemplate)
    entry.kind = meaning.kind;
  entry.isVariable = meaning.isVariable;
  if (meaning.members != ScopeId::None)
    entry.members = meaning.members;
}

void Scopes::listVariables(Symbol symbol) {
  for (u32& index = facts_[indexOf(symbol)].firstUnlisted; index != 0; index = unlisted_[index].next) {
    at(unlisted_[index].scope).hasMembers = true;
    entries_.try_emplace(keyOf(unlisted_[index].scope, symbol), Meaning{.isVariable = true});
  }
}

void Scopes::declareUsed(ScopeId source, Symbol symbol) {
  if (!isIdentifier(symbol))
    return;
  listVariables(symbol);
  facts_[indexOf(symbol)].needsSearch = true;
  declare(symbol, lookUpIn(source, symbol));
}

void Scopes::declareValue(Symbol symbol, bool isVariable) {
  if (!isIdentifier(symbol))
    return;
  SymbolFacts& facts = classify(symbol);
  if (facts.needsSearch || facts.builtin != NameKind::Value || usesBuiltinNamespace_) {
    declare(symbol, {.isVariable = isVariable});
  } else if (isVariable) {
    facts.isVariableSomewhere = true;
    unlisted_.push_back({current_, facts.firstUnlisted});
    facts.firstUnlisted = static_cast<u32>(unlisted_.size() - 1);
  }
}

ScopeId Scopes::declareWithMembers(Symbol symbol, NameKind kind) {
  classify(symbol);
  const std::optional<Meaning> earlier = findHere(declarationScope(), symbol);
  const ScopeId members = earlier && earlier->members != ScopeId::None ? earlier->members : create();
  usesBuiltinNamespace_ |= at(members).builtinName != Symbol::Empty;
  declare(symbol, {kind, members});
  return members;
}

NameKind Scopes::builtinKindOf(std::string_view name) const {
  switch (options_.classifyBuiltin(name, options_.target)) {
  case BuiltinName::Type: return NameKind::Type;
  case BuiltinName::TypeTemplate: return NameKind::TypeTemplate;
  case BuiltinName::Namespace: return NameKind::Namespace;
  default: return NameKind::Value;
  }
}

Scopes::SymbolFacts& Scopes::classify(Symbol symbol) {
  SymbolFacts& facts = facts_[indexOf(symbol)];
  if (std::exchange(facts.isClassified, true) || symbol == Symbol::Empty)
    return facts;
  facts.builtin = builtinKindOf(symbols_.text(symbol));
  if (facts.builtin == NameKind::Namespace && !findHere(ScopeId::Global, symbol)) {
    scopes_.push_back({.parent = ScopeId::Global, .builtinName = symbol});
    declareIn(ScopeId::Global, symbol, {NameKind::Namespace, ScopeId{static_cast<u32>(scopes_.size() - 1)}});
  }
  return facts;
}

Meaning Scopes::search(Symbol symbol, bool isQualifier) {
  const SymbolFacts& facts = classify(symbol);
  if (facts.needsSearch || usesBuiltinNamespace_)
    for (ScopeId scope = current_; scope != ScopeId::None; scope = at(scope).parent) {
      const std::optional<Meaning> found = findThroughLinks(scope, symbol);
      if (found && (!isQualifier || found->kind != NameKind::Value || found->members != ScopeId::None))
        return *found;
    }
  return {facts.builtin};
}

Meaning Scopes::lookUpIn(ScopeId scope, Symbol symbol) {
  const SymbolFacts& facts = classify(symbol);
  const Meaning otherwise{scope == ScopeId::Global ? facts.builtin : NameKind::Value};
  const bool mayBeFound = facts.needsSearch || usesBuiltinNamespace_ || at(scope).builtinName != Symbol::Empty;
  return mayBeFound ? findThroughLinks(scope, symbol).value_or(otherwise) : otherwise;
}

std::optional<Meaning> Scopes::findHere(ScopeId scope, Symbol symbol) {
  if (at(scope).hasMembers)
    if (const auto entry = entries_.find(keyOf(scope, symbol)); entry != entries_.end())
      return entry->second;
  if (at(scope).builtinName == Symbol::Empty)
    return std::nullopt;
  const NameKind kind =
      builtinKindOf(fmt::format("{}::{}", symbols_.text(at(scope).builtinName), symbols_.text(symbol)));
  return kind == NameKind::Value ? std::nullopt : std::optional(Meaning{kind});
}

/// Tries links in the order in which they were made. They may form cycles.
std::optional<Meaning> Scopes::findThroughLinks(ScopeId scope, Symbol symbol) {
  std::optional<Meaning> found = findHere(scope, symbol);
  if (found || at(scope).firstLink == 0)
    return found;
  at(scope).lastVisit = ++visit_;
  for (worklist_.assign(1, at(scope).firstLink); !found && !worklist_.empty();) {
    const Link link = links_[worklist_.back()];
    worklist_.pop_back();
    if (link.next != 0)
      worklist_.push_back(link.next);
    if (std::exchange(at(link.used).lastVisit, visit_) == visit_)
      continue;
    found = findHere(link.used, symbol);
    if (at(link.used).firstLink != 0)
      worklist_.push_back(at(link.used).firstLink);
  }
  return found;
}

} // namespace dxilc::syntax
