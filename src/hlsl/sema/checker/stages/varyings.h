#pragma once

#include "hlsl/sema/checker/context.h"

namespace dxilc::sema::stages {

/// What a parameter, or a function for its result, says of a port.
struct PortDeclaration {
  std::string_view semantic;
  Modifiers modifiers;
  SourceLoc loc{}, semanticLoc{};
  Attributes attributes;
  std::string_view name;
};

template <class Declaration> PortDeclaration declarationOf(const Declaration& declaration) {
  return {declaration.semantic,    declaration.modifiers,  declaration.loc,
          declaration.semanticLoc, declaration.attributes, declaration.name};
}

/// Breaks the ports of one function of a shader into varyings, and checks their semantics.
class VaryingReader {
public:
  VaryingReader(Context& cx, Shader& shader, const Function& function, bool isPatchFunction)
      : cx_(cx), shader_(shader), function_(function), isPatchFunction_(isPatchFunction) {}

  bool isPatchFunction() const { return isPatchFunction_; }
  /// Fills the port's varyings.
  void read(Port& port, const PortDeclaration& declaration);
  /// Fails unless a port can have the type.
  void requirePassable(const Type* type, SourceLoc loc) const;

  /// Ends the compile with an error at the function.
  template <class... Args> [[noreturn]] void fail(fmt::format_string<Args...> pattern, Args&&... args) const {
    cx_.userDiagnostics.fatal(function_.loc, pattern, std::forward<Args>(args)...);
  }

private:
  struct Inherited;
  struct SystemValue {
    ops::SignaturePoint point;
    u8 stream;
    ops::SemanticKind kind;
    u32 index;

    friend bool operator==(const SystemValue&, const SystemValue&) = default;
  };

  void reportMissingSemantic(const Port& port, const Type* type, const PortDeclaration& declaration) const;
  void flatten(Port& port, const Type* type, Inherited outer);
  void flattenDeclaration(Port& port, const Type* type, const PortDeclaration& declaration, Inherited outer);
  Varying* numberRows(const Type* type, Varying* varyings, u32& nextIndex) const;
  ops::Interpretation meaningOf(std::string_view name, ops::SignaturePoint point, SourceLoc loc) const;
  void settle(const Port& port, Varying& varying);
  void claim(const Port& port, const Varying& varying);
  ops::Interpolation settleInterpolation(const Varying& varying, ops::SignaturePoint point) const;
  u32 numberInHullShader(const Port& port, const Varying& wanted) const;

  Context& cx_;
  Shader& shader_;
  const Function& function_;
  bool isPatchFunction_;
  SmallVector<SystemValue> systemValues_;
};

} // namespace dxilc::sema::stages
