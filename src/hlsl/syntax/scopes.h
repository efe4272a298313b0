#pragma once

#include "base/hash_map.h"
#include "base/symbols.h"
#include "hlsl/syntax/options.h"

namespace dxilc::syntax {

/// None is an empty scope, which stands for members that are not known.
enum class ScopeId : u32 { None, Global };

enum class NameKind : u8 { Value, ValueTemplate, Type, TypeTemplate, Namespace };

struct Meaning {
  NameKind kind = NameKind::Value;
  /// Where to look up what follows `name::`.
  ScopeId members = ScopeId::None;
  /// Surely no function, which could have a template among its overloads.
  bool isVariable = false;

  bool isType() const { return kind == NameKind::Type || kind == NameKind::TypeTemplate; }
  bool isTemplate() const { return kind == NameKind::ValueTemplate || kind == NameKind::TypeTemplate; }
};

/// Just enough of name lookup to tell types and templates from values. A name that is not found is a value, so a
/// value is recorded only if it may hide something, and most names are settled by one look at a table.
class Scopes {
public:
  Scopes(SymbolTable& symbols, const ParseOptions& options);

  /// Must be called once the tokens are known.
  void admitNewSymbols() { facts_.resize(symbols_.size()); }

  ScopeId current() const { return current_; }
  void setCurrent(ScopeId scope) { current_ = scope; }
  /// Makes a scope within the current one. What a template declares goes to the scope around its parameters.
  ScopeId create(bool isTemplateParameters = false);
  /// Makes the members of `used` visible in `scope`, as a base class or `using namespace` does.
  void link(ScopeId scope, ScopeId used);

  /// For a definition outside its scope, which sees what a definition within would.
  void linkOutwards(ScopeId scope, ScopeId qualifier);

  void declare(Symbol symbol, Meaning meaning) { declareIn(declarationScope(), symbol, meaning); }
  void declareIn(ScopeId scope, Symbol symbol, Meaning meaning);
  /// For a using-declaration of what `source` has under the name.
  void declareUsed(ScopeId source, Symbol symbol);
  void declareValue(Symbol symbol, bool isVariable = true);
  /// Declares a name that has members, or finds its earlier declaration here. Returns the scope of its members.
  ScopeId declareWithMembers(Symbol symbol, NameKind kind);

  /// A name before `::` is never a value, so that lookup passes over values.
  Meaning lookUp(Symbol symbol, bool isQualifier = false) {
    const SymbolFacts& facts = facts_[indexOf(symbol)];
    return facts.isClassified && !facts.needsSearch && !usesBuiltinNamespace_ ? Meaning{facts.builtin}
                                                                              : search(symbol, isQualifier);
  }
  Meaning lookUpIn(ScopeId scope, Symbol symbol);
  bool isTemplateSomewhere(Symbol symbol) const { return facts_[indexOf(symbol)].isTemplateSomewhere; }
  bool isVariableSomewhere(Symbol symbol) const { return facts_[indexOf(symbol)].isVariableSomewhere; }

private:
  struct Scope {
    ScopeId parent = ScopeId::None;
    /// Indices into `links_`, or 0.
    u32 firstLink = 0;
    u32 lastLink = 0;
    u32 lastVisit = 0;
    /// The name of a built-in namespace, whose members are asked for on demand.
    Symbol builtinName = Symbol::Empty;
    bool hasMembers = false;
    bool isTemplateParameters = false;
  };
  struct Link {
    ScopeId used;
    u32 next;
  };
  /// A variable that needs no entry until a template of its name is declared.
  struct UnlistedVariable {
    ScopeId scope;
    u32 next;
  };
  struct SymbolFacts {
    /// An index into `unlisted_`, or 0.
    u32 firstUnlisted = 0;
    NameKind builtin = NameKind::Value;
    bool isClassified = false;
    /// Whether some scope has an entry for the symbol.
    bool needsSearch = false;
    bool isTemplateSomewhere = false;
    bool isVariableSomewhere = false;
  };

  Scope& at(ScopeId scope) { return scopes_[static_cast<u32>(scope)]; }
  /// The names of operators may be made after the table of facts, and are never looked up.
  bool isIdentifier(Symbol symbol) const { return symbol != Symbol::Empty && indexOf(symbol) < facts_.size(); }
  ScopeId declarationScope();
  SymbolFacts& classify(Symbol symbol);
  void listVariables(Symbol symbol);
  NameKind builtinKindOf(std::string_view name) const;
  Meaning search(Symbol symbol, bool isQualifier);
  std::optional<Meaning> findHere(ScopeId scope, Symbol symbol);
  std::optional<Meaning> findThroughLinks(ScopeId scope, Symbol symbol);

  SymbolTable& symbols_;
  ParseOptions options_;
  std::vector<Scope> scopes_;
  std::vector<Link> links_;
  std::vector<UnlistedVariable> unlisted_;
  std::vector<SymbolFacts> facts_;
  /// By scope and symbol.
  HashMap<u64, Meaning> entries_;
  /// The links that a search has still to follow.
  std::vector<u32> worklist_;
  u32 visit_ = 0;
  ScopeId current_ = ScopeId::Global;
  bool usesBuiltinNamespace_ = false;
};

/// Makes a scope current for as long as it lives.
class EnteredScope {
public:
  explicit EnteredScope(Scopes& scopes) : EnteredScope(scopes, scopes.create()) {}
  EnteredScope(Scopes& scopes, ScopeId scope) : scopes_(scopes), outer_(scopes.current()) { scopes.setCurrent(scope); }
  EnteredScope(const EnteredScope&) = delete;
  ~EnteredScope() { scopes_.setCurrent(outer_); }

private:
  Scopes& scopes_;
  ScopeId outer_;
};

} // namespace dxilc::syntax
