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

struct FunctionInfo;
struct Template;

/// What a type has beside its Type. Only `__decltype` makes a reference, and only templates can tell one.
struct Qualifiers {
  bool isConst = false;
  bool isReference = false;

  friend bool operator==(Qualifiers, Qualifiers) = default;
};

/// A type, a number of some type, or a template. One that depends on a parameter is a dependent type, whichever it is.
struct TemplateValue {
  const Type* type = nullptr;
  Template* pattern = nullptr;
  bool isNumber = false;
  Number number;
  Qualifiers qualifiers;

  static TemplateValue ofType(const Type* type, Qualifiers qualifiers = {}) {
    return {.type = type, .qualifiers = qualifiers};
  }
  static TemplateValue ofNumber(const Type* type, Number number) { return {type, nullptr, true, number}; }

  bool isSet() const { return type != nullptr || pattern != nullptr; }
  bool isType() const { return type != nullptr && !isNumber; }
  bool isDependent() const { return type != nullptr && type->is(TypeKind::Error); }
  friend bool operator==(const TemplateValue& a, const TemplateValue& b) {
    return a.isNumber ? b.isNumber && a.number.bits == b.number.bits
                      : !b.isNumber && a.type == b.type && a.pattern == b.pattern && a.qualifiers == b.qualifiers;
  }
};

using TemplateValues = std::span<const TemplateValue>;

/// Declarations are numbered in order. Those beyond a horizon are out of sight.
constexpr u32 noHorizon = ~u32{0};

/// A View has no members. It holds a block's using-directive, or what was in sight where something was written.
/// The members of an Unknown scope depend on a template's parameters.
enum class ScopeKind : u8 { Namespace, Record, Enum, TemplateParameters, View, Unknown };

struct UsingDirective {
  Scope* used;
  u32 order;
};

/// A scope that outlives its source text. Blocks are not among them: their names are on a stack.
struct Scope {
  ScopeKind kind;
  /// Members are filed under it. A copy of a scope, which has other scopes around it, shares it.
  u32 id;
  Scope* parent;
  std::string_view name;

  // These pass from a scope to those within it.
  /// How many local names were in force when it began. Its members hide those.
  u32 localsBefore = 0;
  /// For the members of namespaces.
  u32 horizon = noHorizon;
  /// How many lists of template parameters stand for themselves.
  u32 level = 0;
  /// Whether some template parameter has been given an argument.
  bool isSubstituted = false;
  /// Whether the value of some template parameter is unknown.
  bool isDependent = false;

  bool isBuiltin = false;
  bool hasBeenDefined = false;
  bool hasUnknownBase = false;
  /// Whether an explicit specialisation, and not the template, defines it.
  bool isSpecialized = false;
  /// Of a View, for the members of the structs around it.
  u32 memberHorizon = noHorizon;
  /// The last search that came here.
  u32 lastSearch = 0;
  /// A struct's own name, which is also a member of it.
  Symbol symbol = Symbol::Empty;
  const Link<UsingDirective>* directives = nullptr;
  /// A struct's base, interfaces and anonymous members.
  const Link<Scope*>* bases = nullptr;
  /// Those that depended on no template parameter. An unqualified name is not looked for in the others.
  const Link<Scope*>* boundBases = nullptr;
  const Type* type = nullptr;
  /// What the checker fills in of a struct or an enum.
  Record* record = nullptr;
  Enum* enumeration = nullptr;
  Type* enumType = nullptr;
  const syntax::RecordDecl* declaration = nullptr;
  /// Of an instance of a struct template, whose members are checked when first needed.
  Template* pattern = nullptr;
  /// Of an instance, or of template parameters.
  TemplateValues arguments;

  bool isInTemplate() const { return isSubstituted || isDependent; }
  /// Whether this is a template as it was written, and no instance.
  bool isGeneric() const { return isDependent && !isSubstituted; }
  void placeIn(Scope* outer) {
    parent = outer;
    localsBefore = outer->localsBefore;
    horizon = outer->horizon;
    level = outer->level;
    isSubstituted = outer->isSubstituted;
    isDependent = outer->isDependent;
  }
};

/// It is checked at each call, in the scope where it was written.
struct DefaultArgument {
  const syntax::Expr* value = nullptr;
  Scope* scope = nullptr;
};

struct FunctionInfo : Function {
  /// The declaration with the body, or else the first.
  const syntax::FunctionDecl* declaration = nullptr;
  /// The same as `scope`.
  Scope* home = nullptr;
  /// Where the body's names are looked up.
  Scope* context = nullptr;
  /// One for each declared parameter.
  std::span<DefaultArgument> defaults;
  Template* pattern = nullptr;
  TemplateValues arguments;
  Qualifiers resultQualifiers;
  bool isConst = false;
  bool isListed = false;
  bool isSpecialized = false;

  /// Without `this`.
  std::span<const Variable* const> declaredParameters() const { return parameters.subspan(hasThis() ? 1 : 0); }
};

/// Exactly one of `function` and `pattern` is set.
struct Overload {
  FunctionInfo* function;
  Template* pattern;
  u32 order;
};

/// The built-in types that take arguments but are not objects.
enum class BuiltinTemplate : u8 { Vector, Matrix, IsSame, ResultId };

enum class EntityKind : u8 {
  None,
  Failed, ///< The lookup has been reported.
  Ambiguous,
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
  Dependent, ///< A member of an Unknown scope, which may turn out to be anything. It has a dependent type.
  Namespace
};

/// Why a built-in type's name needs a second look.
enum class TypeCaveat : u8 { None, Needs2018, Needs16Bit, Promoted, Auto };

struct Entity {
  EntityKind kind = EntityKind::None;
  Qualifiers qualifiers;   ///< Of a type.
  bool isTag = false;      ///< The name of a struct or enum, which a variable or function of the same scope may hide.
  bool isAlias = false;    ///< The name of a typedef.
  bool isInjected = false; ///< A struct's name within it, which may also mean its template.
  bool hasUnknownOverloads = false; ///< Only an instance can tell which of the functions a call means.
  bool isForeign = false;           ///< A using-declaration brought it, or one of its overloads.
  bool mayGainOverloads = false;    ///< From a using-declaration that names a dependent base.
  TypeCaveat caveat = TypeCaveat::None;
  SourceLoc loc{};
  u32 order = 0; ///< Counts declarations.
  u32 field = 0;
  union {
    const Type* type = nullptr; ///< Also the struct of a field.
    Variable* variable;
    const Expr* constant;
    const Link<Overload>* overloads;
    const Link<Entity>* rivals;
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
  static Entity ofType(const Type* type, Qualifiers qualifiers, SourceLoc loc = {}) {
    Entity entity = ofType(type, loc);
    entity.qualifiers = qualifiers;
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

/// One declaration of a template, or of a partial specialisation.
struct Definition {
  const syntax::TemplateDecl* written = nullptr;
  /// What was in sight there.
  Scope* view = nullptr;
  /// The type of each parameter that is a number, and otherwise null.
  std::span<const Type*> parameterTypes;
  /// The arguments that a partial specialisation wrote, in terms of its parameters.
  TemplateValues form;
};

/// A template of a struct, function, alias or variable, or a built-in one.
struct Template {
  std::string_view name;
  /// Null for a built-in, as is `primary.written`.
  Scope* scope = nullptr;
  /// A struct's definition, and otherwise the first declaration.
  Definition primary;
  /// For each parameter, the declaration that gives its default, if any does.
  std::span<Definition> defaults;
  const Link<Definition*>* partialSpecializations = nullptr;
  /// Of a function, in terms of the parameters.
  FunctionInfo* signature = nullptr;
  Entity builtin;
};

} // namespace dxilc::sema
