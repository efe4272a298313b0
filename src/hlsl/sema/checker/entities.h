#pragma once

// What names stand for, and what the checker knows of scopes, functions and templates.

#include "hlsl/sema/builtins/builtins.h"
#include "hlsl/sema/tree.h"
#include "hlsl/syntax/tree.h"

namespace dxilc::sema {

/// A list in the arena, newest first.
template <class T> struct Link {
  T value;
  const Link* next;
};

struct Template;

/// A type, a number of some type, or a template.
struct TemplateValue {
  const Type* type = nullptr;
  Template* pattern = nullptr;
  bool isNumber = false;
  Number number;

  bool isSet() const { return type != nullptr || pattern != nullptr; }
  bool isType() const { return type != nullptr && !isNumber; }
  friend bool operator==(const TemplateValue& a, const TemplateValue& b) {
    return a.isNumber ? b.isNumber && a.number.bits == b.number.bits
                      : !b.isNumber && a.type == b.type && a.pattern == b.pattern;
  }
};

using TemplateValues = std::span<const TemplateValue>;

/// A Directive has no name. It only brings other names into sight.
enum class ScopeKind : u8 { Namespace, Record, Enum, TemplateParameters, Directive };

/// A scope that outlives its source text. Blocks are not among them: their names are on a stack.
struct Scope {
  ScopeKind kind;
  u32 id;
  Scope* parent;
  std::string_view name;
  /// How many local names were in force when it began. Its members hide those.
  u32 localsBefore = 0;
  bool isInTemplate = false;
  bool isBuiltin = false;
  /// Namespaces named by using-directives, or a struct's bases and interfaces.
  const Link<Scope*>* inherited = nullptr;
  const Type* type = nullptr;
  /// What the checker fills in of a struct or an enum.
  Record* record = nullptr;
  Type* enumType = nullptr;
  /// Of an instance of a struct template, whose members are checked when first needed.
  Template* pattern = nullptr;
  TemplateValues arguments;
  bool hasBeenDefined = false;
  /// The last search for a member that came here.
  u32 lastSearch = 0;
};

struct FunctionInfo : Function {
  /// The declaration with the body, or else the latest.
  const syntax::FunctionDecl* declaration = nullptr;
  /// The same as `scope`.
  Scope* home = nullptr;
  /// Where the body's names are looked up.
  Scope* context = nullptr;
  /// One for each declared parameter, null where there is no default. They are checked at each call.
  std::span<const syntax::Expr*> defaults;
  Template* pattern = nullptr;
  TemplateValues arguments;
  bool isConst = false;
  bool isListed = false;
  bool isSpecialized = false;

  /// Without `this`.
  std::span<const Variable* const> declaredParameters() const { return parameters.subspan(hasThis() ? 1 : 0); }
};

/// A template of a struct, function, alias or variable.
struct Template {
  /// The definition, or else the first declaration.
  const syntax::TemplateDecl* declaration;
  /// The first declaration, which may hold the default arguments.
  const syntax::TemplateDecl* first;
  Scope* scope;
  /// Entities declared after this were not in sight of the definition.
  u32 horizon;
  const Link<const syntax::TemplateDecl*>* partialSpecializations = nullptr;
  const Link<const syntax::TemplateDecl*>* outOfLineMembers = nullptr;
  /// The structs that have been defined from it.
  const Link<Scope*>* records = nullptr;
};

/// Exactly one of `function` and `pattern` is set.
struct Overload {
  FunctionInfo* function;
  Template* pattern;
  u32 order;
};

/// The built-in types that take arguments but are not objects.
enum class BuiltinTemplate : u8 { Vector, Matrix, IsSame };

enum class EntityKind : u8 {
  None,
  Variable,
  Field,
  Constant,
  Functions,
  BuiltinFunctions,
  VariableTemplate,
  // What follows may stand before `::`.
  Type,
  TypeTemplate,
  ObjectTemplate,
  BuiltinTemplate,
  Namespace
};

/// Why a built-in type's name needs a second look.
enum class TypeCaveat : u8 { None, Needs2018, Needs16Bit, Promoted, Auto };

struct Entity {
  EntityKind kind = EntityKind::None;
  bool isConst = false; ///< A typedef of a const type.
  bool isTag = false;   ///< The name of a struct or enum, which a variable or function of the same scope may hide.
  TypeCaveat caveat = TypeCaveat::None;
  SourceLoc loc{};
  u32 order = 0; ///< Counts declarations.
  u32 field = 0;
  union {
    const Type* type = nullptr; ///< Also the struct of a field.
    Variable* variable;
    const Expr* constant;
    const Link<Overload>* overloads;
    Template* pattern;
    Scope* scope;
    BuiltinSet builtins;
    ObjectKind object;
    BuiltinTemplate builtinTemplate;
  };
  const Entity* hidden = nullptr; ///< The tag that it hides.

  explicit operator bool() const { return kind != EntityKind::None; }
  bool is(EntityKind other) const { return kind == other; }
  bool isTypeOrNamespace() const { return kind >= EntityKind::Type; }

  static Entity of(EntityKind kind, SourceLoc loc = {}) {
    Entity entity;
    entity.kind = kind;
    entity.loc = loc;
    return entity;
  }
  static Entity ofType(const Type* type, SourceLoc loc = {}) {
    Entity entity = of(EntityKind::Type, loc);
    entity.type = type;
    return entity;
  }
  static Entity ofVariable(Variable* variable) {
    Entity entity = of(EntityKind::Variable, variable->loc);
    entity.variable = variable;
    return entity;
  }
  static Entity ofConstant(const Expr* constant, SourceLoc loc = {}) {
    Entity entity = of(EntityKind::Constant, loc);
    entity.constant = constant;
    return entity;
  }
  static Entity ofNamespace(Scope* scope, SourceLoc loc = {}) {
    Entity entity = of(EntityKind::Namespace, loc);
    entity.scope = scope;
    return entity;
  }
};

} // namespace dxilc::sema
