#pragma once

#include "base/hash_map.h"
#include "hlsl/sema/check.h"
#include "hlsl/sema/checker/entities.h"
#include "hlsl/sema/checker/out_parameters.h"
#include "hlsl/sema/observer.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

namespace dxilc::sema {

/// What each symbol means where it is cheapest to ask: in blocks, at the top level and as a built-in.
struct SymbolMeanings {
  u32 local = 0;         ///< One more than an index into Context::locals, or 0.
  bool isMember = false; ///< Whether some scope other than the global one declares it.
  Entity* global = nullptr;
  const Entity* builtin = nullptr; ///< Null until asked.

  bool hasBeenMet() const { return local != 0 || isMember || global || builtin; }
};

struct LocalName {
  Symbol symbol;
  u32 shadowed;
  bool outlivedLoop; ///< Before HLSL 2021, a `for` declares into the block around it.
  Entity entity;
};

/// A condition that holds wherever the checker now is.
struct Guard {
  const Expr* condition;
  bool value;
  const Guard* outer;
};

struct LocalUses {
  const Variable* variable = nullptr;
  u32 mentions = 0;
  /// The mentions that are only the target of a statement such as `a.b = 1;`.
  u32 assignments = 0;
};

/// The function body or global initialiser being checked.
struct Body {
  FunctionInfo* function = nullptr;
  u32 variableCount = 0;
  u32 loops = 0;
  u32 switches = 0;
  u32 returns = 0; ///< So far. What follows one may never run.
  u32 jumps = 0;   ///< Likewise of `break` and `continue`.
  const Guard* guard = nullptr;
  OutParameters outParameters;
  /// By index, and only where -Wunused-variable is on.
  std::vector<LocalUses> localUses;
  SmallVector<const Variable*, 16> usedGlobals;
  SmallVector<const Function*, 16> callees;
};

constexpr u32 maxSteps = 1U << 24;
/// What a name, a scope or a written type costs beside an expression.
constexpr u32 stepsPerDeclaration = 4;

/// Where the checker is. Instantiating a template or checking a default argument goes elsewhere, and comes back.
struct Position {
  Scope* scope = nullptr;
  Body* body = nullptr;
  Diagnostics* diagnostics = nullptr;
  const BufferBlock* buffer = nullptr;
  bool inBlock = false;          ///< Whether declarations go on the stack of locals, and not into `scope`.
  bool isUnevaluated = false;    ///< In an operand of sizeof or __decltype.
  bool isGeneric = false;        ///< In a template that is checked as it was written. Nothing here will run.
  bool isRehearsal = false;      ///< In a default argument where it is written. Only each call's copy will run.
  bool isInRecord = false;       ///< Among the members of a struct that is still being defined.
  bool seesWholeStructs = false; ///< In a body or default argument, which may use members that come later.
  bool entersTemplates = false;  ///< In the name of a member that is defined outside its struct template.
  u32 blockStart = 0;            ///< The first local of the innermost block.
  u32 localFloor = 0;            ///< Locals below it are out of sight.
};

/// What a template gives for one list of arguments.
struct Instance {
  Template* pattern;
  TemplateValues arguments;
  Entity entity;                    ///< A type or a variable.
  FunctionInfo* function = nullptr; ///< Null if substitution failed.
  Instance* sameHash = nullptr;
};

/// The definition of a template, or of a member of one, that came after its declaration.
struct LaterDefinition {
  /// The outermost, whose parameters are those of the outermost template.
  const syntax::TemplateDecl* written;
  u32 horizon;
};

/// A static member of an instance, whose initialiser stands outside the struct.
struct StaticMember {
  Variable* variable;
  const syntax::VariableDecl* declaration;
  Scope* scope;
};

struct Term;

struct PendingBody {
  FunctionInfo* function;
  SourceLoc requestedAt;
  u32 depth;
};

/// All that a check has learnt, but for what is in the program and the arenas.
struct Findings {
  /// May be null.
  Observer* observer = nullptr;
  Scope* globalScope = nullptr;
  u32 scopeCount = 0;
  u32 declarationCount = 0;
  u32 nesting = 0;
  u32 instantiationDepth = 0;
  u32 instanceCount = 0;
  u32 searchCount = 0;
  /// Work with no place in the source is added here, and the next `spend` answers for it.
  u64 steps = 0;

  std::vector<Variable*> variables;
  /// Those of the program, in its order.
  std::vector<FunctionInfo*> functions;
  std::vector<SymbolMeanings> meanings;
  std::vector<LocalName> locals;
  HashMap<u64, Entity*> members;
  HashMap<u64, Instance*> instances;
  HashMap<u64, BuiltinSet> builtinMethods;
  HashMap<const syntax::Decl*, const Type*> unnamedTypes;
  /// What each dependent type stands for. See dependent.h.
  std::vector<Term*> terms;
  HashMap<u64, const Link<const Type*>*> dependentTypes;
  HashMap<std::pair<const syntax::Expr*, const Scope*>, const Type*> dependentExpressions;
  HashMap<u32, Template*> builtinTemplates;
  /// The bases and the names of called functions that stand in templates, and depend on no parameter.
  boost::unordered_flat_set<const void*> boundSyntax;
  /// Bodies in templates whose errors were reported where they were written.
  boost::unordered_flat_set<const syntax::Decl*> faultyBodies;
  /// By the first declaration and its scope, which is null if the definition serves every instance of a struct.
  HashMap<std::pair<const syntax::Decl*, const Scope*>, LaterDefinition> laterDefinitions;
  HashMap<const Variable*, StaticMember> unusedMembers;
  /// Those that were used before the initialiser came, by their declaration.
  HashMap<const syntax::Decl*, const Link<StaticMember>*> waitingMembers;
  /// Methods whose struct is not yet complete.
  std::vector<FunctionInfo*> waitingMethods;
  /// Instances of functions that have been called. Their bodies are checked last.
  std::vector<PendingBody> pendingBodies;
  Body outsideFunctions;
};

/// The state of one check. The rules are functions of it, grouped by subject in the headers beside this one.
struct Context : Findings {
  Context(Findings&& findings, Program& program, Arenas& arenas, const Options& options, SymbolTable& symbols,
          Diagnostics& diagnostics);

  Program& program;
  Arena& arena;
  Arena& nodes;
  TypeTable& types;
  const Options& options;
  SymbolTable& symbols;
  /// `at.diagnostics` is another while errors only rule out a template.
  Diagnostics& userDiagnostics;

  const Symbol autoWord;

  EntryOptions entry;
  Position at;

  Language language() const { return options.language; }
  bool since(Language version) const { return options.language >= version; }
  /// Whether the code at hand may run, so that what it writes and calls counts.
  bool isEvaluated() const { return !at.isUnevaluated && !at.isGeneric && !at.isRehearsal; }
  std::string_view text(Symbol symbol) const { return symbols.text(symbol); }
  SymbolMeanings& meaningsOf(Symbol symbol) { return meanings[indexOf(symbol)]; }
  Symbol intern(std::string_view name);
  Scope* makeScope(ScopeKind kind, Scope* parent, std::string_view name);
  /// A scope within `parent` that will only ever see what is in sight now.
  Scope* makeView(Scope* parent);

  template <class... Members> Variable* makeVariable(Members... members) {
    Variable* variable = arena.make<Variable>(members...);
    variable->serial = static_cast<u32>(variables.size());
    return variables.emplace_back(variable);
  }
  /// The tree hands on its variables as const. Only the checker, which made them, can add what it learns later.
  Variable& edit(const Variable& variable) { return *variables[variable.serial]; }

  template <class T> void prepend(const Link<T>*& list, T value) { list = arena.make<Link<T>>(value, list); }

  template <class... Args> void error(SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) const {
    at.diagnostics->error(loc, pattern, std::forward<Args>(args)...);
  }
  template <class... Args>
  void warning(Warning group, SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) const {
    // Each instance gives its own.
    if (!at.isGeneric)
      at.diagnostics->warning(group, loc, pattern, std::forward<Args>(args)...);
  }
  template <class... Args> void note(SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) const {
    at.diagnostics->note(loc, pattern, std::forward<Args>(args)...);
  }
  /// Counts work, which templates and default arguments can multiply without end. A step is about one expression.
  void spend(u64 count, SourceLoc loc) {
    if ((steps += count) > maxSteps)
      refuseWork(loc);
  }
  /// These end the compile.
  [[noreturn]] void refuseNesting(SourceLoc loc) const;
  [[noreturn]] void refuseWork(SourceLoc loc) const;
};

/// Restores the position, and forgets the locals declared meanwhile.
class Excursion {
public:
  explicit Excursion(Context& cx) : cx_(cx), saved_(cx.at), localCount_(static_cast<u32>(cx.locals.size())) {}
  /// Goes to a scope, out of sight of the present locals.
  Excursion(Context& cx, Scope* scope) : Excursion(cx) {
    cx.at.scope = scope;
    cx.at.buffer = nullptr;
    cx.at.inBlock = false;
    if (scope->localsBefore != 0)
      return;
    cx.at.localFloor = localCount_;
    cx.at.seesWholeStructs = false;
  }
  Excursion(const Excursion&) = delete;
  Excursion& operator=(const Excursion&) = delete;
  ~Excursion() {
    for (; cx_.locals.size() > localCount_; cx_.locals.pop_back())
      cx_.meaningsOf(cx_.locals.back().symbol).local = cx_.locals.back().shadowed;
    cx_.at = saved_;
  }

private:
  Context& cx_;
  Position saved_;
  u32 localCount_;
};

/// While it lives, an error only rules something out, and the user sees nothing.
class Trial : Excursion {
public:
  explicit Trial(Context& cx) : Excursion(cx) { begin(cx); }
  Trial(Context& cx, Scope* scope) : Excursion(cx, scope) { begin(cx); }
  bool failed() const { return scratch_.hasErrors(); }

private:
  void begin(Context& cx) {
    scratch_.setErrorLimit(Diagnostics::noLimit);
    cx.at.diagnostics = &scratch_;
  }

  Diagnostics scratch_;
};

class BlockScope : Excursion {
public:
  explicit BlockScope(Context& cx) : Excursion(cx) {
    cx.at.inBlock = true;
    cx.at.blockStart = static_cast<u32>(cx.locals.size());
  }
};

/// Bounds the checker's recursion. The weight stands for the stack that one level takes.
class Nested {
public:
  Nested(Context& cx, SourceLoc loc, u32 weight = 1) : cx_(cx), weight_(weight) {
    if (cx.nesting + weight > maxExpressionDepth)
      cx.refuseNesting(loc);
    cx.spend(weight, loc);
    cx.nesting += weight;
  }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested() { cx_.nesting -= weight_; }

private:
  Context& cx_;
  u32 weight_;
};

/// Records that a condition has a value while the code that it controls is checked.
class Guarded {
public:
  Guarded(Context& cx, const Expr* condition, bool value) : body_(*cx.at.body), guard_{condition, value, body_.guard} {
    body_.guard = &guard_;
  }
  Guarded(const Guarded&) = delete;
  Guarded& operator=(const Guarded&) = delete;
  ~Guarded() { body_.guard = guard_.outer; }

private:
  Body& body_;
  Guard guard_;
};

inline bool isError(const Type* type) { return type->is(TypeKind::Error); }
inline bool isError(const Expr* expr) { return isError(expr->type); }

} // namespace dxilc::sema
