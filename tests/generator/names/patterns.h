#pragma once

#include "generator/names/uses.h"

namespace dxilc::generator::names {

/// A type or a value in the parameters of a function or the arguments of a specialisation, and something that fits it.
struct Pattern {
  std::string text;
  Example example;
};

/// Writes the patterns of one declaration, which is the current scope, and collects the template parameters they need.
class Patterns {
public:
  Patterns(Random& random, Scopes& scopes, Uses& uses, bool mayAddParameters)
      : random_(random), scopes_(scopes), uses_(uses), mayAddParameters_(mayAddParameters) {}

  /// `kind` is "class", "int" or "uint".
  Pattern newParameter(std::string_view kind);
  /// A new one, or one that is used again.
  Pattern parameter(std::string_view kind);
  Pattern type(int depth);
  /// For a template of that name, in angle brackets. `examples` gets one for each.
  std::string arguments(std::string_view name, int depth, std::vector<Example>& examples);
  /// A type that exists only for some arguments of the first parameter, or nothing.
  std::string dependentType();

  /// Such as "class T0, int N1".
  const std::string& declarations() const { return declarations_; }

private:
  Pattern plainType();
  Pattern plainValue();

  Random& random_;
  Scopes& scopes_;
  Uses& uses_;
  bool mayAddParameters_;
  std::string declarations_;
  std::vector<const Entity*> parameters_;
};

} // namespace dxilc::generator::names
