#pragma once

#include "generator/names/scopes.h"

namespace dxilc::generator::names {

/// All templates of one name take the same kinds of argument, so that any can stand for another.
struct TemplateFamily {
  /// Each is "class", "int" or "uint".
  std::vector<std::string_view> parameters;
  /// Lists of arguments that choose one specialisation or another.
  std::vector<std::vector<Example>> examples;
};

/// Writes names, types and expressions, from what has been declared.
///
/// HLSL ranks conversions in its own way. It agrees with C++ as long as the only arithmetic types are int and float and
/// only one argument of a call is converted, so a second argument is always an int.
class Uses {
public:
  Uses(Random& random, Scopes& scopes);

  struct Type {
    std::string text;
    const Entity* entity = nullptr;
  };

  /// Empty, or ending in "::".
  std::string qualifierOf(const Entity& entity, int depth);
  /// Ends in "::".
  std::string asQualifier(const Entity& scope, int depth);
  /// With its qualifier and its template arguments, but no `typename`.
  std::string nameOf(const Entity& entity, int depth);
  /// The same among the bases of `record`.
  std::string nameOfBase(const Entity& base, const Entity& record);
  Type type(int depth);
  /// An int that is known at compile time, and that does not read the constant that is being declared.
  std::string constant(int depth, std::string_view declared = {});
  /// An int.
  std::string expression();
  /// An object, and a dot, and the name of a member that suits. Empty if there is none.
  std::string member(Entity::Kind kind);

  TemplateFamily& familyOf(std::string_view name) { return families_[rankOf(name, templateNames)]; }

private:
  std::string typeName(const Entity& entity, int depth);
  std::string templateArguments(const Entity& entity, int depth);
  std::string typeArgument(int depth);
  const Entity* templateParameter(Entity::Kind kind);
  /// For a trait, which also takes arrays, functions and the types of expressions.
  std::string traitArgument(int depth);
  /// A template that is given to another. Empty if none suits.
  std::string appliedTemplate(int depth);
  Type object(const Entity* scope);
  std::string firstArgument(const Entity& function);
  std::string arguments(const Entity& function, bool isExplicit);
  std::string callOf(const Entity& function, std::string prefix);
  std::string call();
  std::string dependentUse();

  Random& random_;
  Scopes& scopes_;
  /// The struct whose bases are being written, or null.
  const Entity* deriving_ = nullptr;
  TemplateFamily families_[std::size(templateNames)];
};

/// With spaces where `<:` or `>>` would form.
std::string inAngles(std::string_view list);

} // namespace dxilc::generator::names
