#pragma once

#include "generator/random.h"

#include <deque>
#include <functional>
#include <span>
#include <string>

namespace dxilc::generator::names {

// A few names serve all declarations, so that they hide and overload one another. The body of a function or a template
// may mention only earlier names of its list, so nothing recurses without end, whatever the names turn out to mean.
constexpr std::string_view functionNames[] = {"h", "g", "f"};
constexpr std::string_view templateNames[] = {"Z", "Y", "v", "X"};
constexpr std::string_view variableTemplateName = "v";
constexpr std::string_view namespaceNames[] = {"a", "b", "c"};
constexpr std::string_view structNames[] = {"S", "R", "Q"};
constexpr std::string_view memberTypeNames[] = {"I", "I", "J"};
constexpr std::string_view constantNames[] = {"k", "k", "m"};

/// Its place in a list. Other names come first.
u32 rankOf(std::string_view name, std::span<const std::string_view> names);

struct Entity;

/// A type or a value, with no template parameter in it, spelled so that it means the same everywhere.
struct Example {
  std::string text;
  /// Where its members are, if that is known.
  const Entity* type = nullptr;
};

/// Something that was declared. It is also the scope of what is declared in it.
struct Entity {
  enum class Kind : u8 { Namespace, Struct, Enum, Alias, Constant, Field, Function, Object, Block };

  bool isType() const { return kind == Kind::Struct || kind == Kind::Enum || kind == Kind::Alias; }
  /// Whether a name that it qualifies is looked up in `scope`.
  bool reaches(const Entity& scope) const;
  bool isWithin(const Entity& scope) const { return this == &scope || (parent != nullptr && parent->isWithin(scope)); }

  Kind kind;
  std::string name;
  Entity* parent = nullptr;
  /// Its base, what it stands for, its type, or the namespaces that it uses.
  std::vector<const Entity*> imports;
  /// No qualified name finds it.
  bool isLocal = false;
  bool isTemplateParameter = false;
  bool isTemplate = false;
  bool isSpecialization = false;
  /// A function that needs an object.
  bool isMethod = false;
  /// Of its last parameter if it is a function, or else of its last template parameter.
  bool hasDefault = false;
  /// A function template that cannot deduce its first parameter.
  bool needsArguments = false;
  /// For a function, the types of arguments that it takes. For a template parameter, one that it is likely to get.
  std::vector<Example> examples;
};

/// A rough model of what is declared. It only makes it likely that a name means something, and the C++ compiler
/// decides.
class Scopes {
public:
  using Filter = std::function<bool(const Entity&)>;

  explicit Scopes(Random& random) : random_(random) {}

  Entity& declare(Entity::Kind kind, std::string_view name);
  /// Null if nothing suits.
  const Entity* any(const Filter& suits);
  /// In order.
  std::vector<const Entity*> all(const Filter& suits) const;
  /// It is new unless the current scope has one of that name.
  Entity& namespaceNamed(std::string_view name);

  /// Whether it can probably be named with no qualifier.
  bool isVisible(const Entity& entity) const;
  /// Whether it can be named at all from here, with no risk of endless recursion.
  bool mayName(const Entity& entity) const;
  bool isInTemplate() const;
  /// The innermost one, or null.
  const Entity* enclosing(Entity::Kind kind) const;
  /// How many of `functionNames` and of `templateNames` may be mentioned here.
  u32 functionLimit() const;
  u32 templateLimit() const;

private:
  Random& random_;
  std::deque<Entity> entities_{{Entity::Kind::Namespace}};

public:
  Entity* current = &entities_.front();
};

/// Makes a scope the current one while it lives.
class Inside {
public:
  Inside(Scopes& scopes, Entity& scope) : scopes_(scopes), outer_(scopes.current) { scopes.current = &scope; }
  Inside(const Inside&) = delete;
  ~Inside() { scopes_.current = outer_; }

private:
  Scopes& scopes_;
  Entity* outer_;
};

} // namespace dxilc::generator::names
