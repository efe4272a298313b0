#pragma once

#include "hlsl/syntax/keywords.h"
#include "hlsl/syntax/scopes.h"

namespace dxilc::syntax {

/// Settles the grammar's ambiguities by looking at tokens, so that the parser never has to go back.
class Lookahead {
public:
  Lookahead(Scopes& scopes, const Keywords& keywords) : scopes_(scopes), keywords_(keywords) {}

  /// Whether a type starts here, and not an expression such as `float(x)`.
  bool startsType(const Token* at);
  /// Whether this is `R(A)` or `R()`, which in a template argument is the type of a function.
  bool startsFunctionType(const Token* at);
  /// Whether a template argument is only the name of a struct. An earlier variable may hide it, which is for sema to
  /// see.
  bool isLoneStructName(const Token* at);
  /// Whether the `__decltype` here is followed by `::`.
  bool startsQualifier(const Token* at) { return skipDecltype(at)->is(ColonColon); }
  /// Whether a statement that starts here declares a variable, a function or a type.
  bool startsDeclaration(const Token* at);
  /// Whether the parenthesis here holds a type.
  bool startsCast(const Token* paren);
  /// Whether the `<` after a name starts arguments, though the name is not known as a template.
  bool startsArguments(const Token* less, bool mayBeFunction);

private:
  struct ScannedName {
    Meaning meaning;
    const Token* end;
  };

  bool startsWithTypeKeyword(const Token* at) const;
  ScannedName scanName(const Token* at);
  static const Token* skipDecltype(const Token* at);
  const Token* skipArguments(const Token* less);

  Scopes& scopes_;
  const Keywords& keywords_;
};

} // namespace dxilc::syntax
