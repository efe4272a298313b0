#include "hlsl/syntax/lookahead.h"

namespace dxilc::syntax {

bool Lookahead::startsWithTypeKeyword(const Token* at) const {
  return keywords_.modifierAt(at) || at->is(Struct) || at->is(Class) || at->is(Enum) || at->is(Interface) ||
         at->is(Typename);
}

/// Passes over a name with its qualifiers and template arguments. If there is none, it is a value that ends at once.
Lookahead::ScannedName Lookahead::scanName(const Token* at) {
  std::optional<ScopeId> qualifier;
  if (at->is(ColonColon)) {
    qualifier = ScopeId::Global;
    ++at;
  } else if (at->is(Decltype)) {
    at = skipDecltype(at);
    if (!at->is(ColonColon))
      return {{NameKind::Type}, at};
    qualifier = ScopeId::None;
    ++at;
  }
  for (;; ++at) {
    const bool saysTemplate = qualifier && at->is(Template);
    at += saysTemplate;
    if (!at->is(Identifier))
      return {{}, at};
    const Meaning meaning =
        qualifier ? scopes_.lookUpIn(*qualifier, at->symbol) : scopes_.lookUp(at->symbol, at[1].is(ColonColon));
    ++at;
    const bool mayBeTemplate = qualifier && !meaning.isVariable && scopes_.isTemplateSomewhere(at[-1].symbol);
    if (at->is(Less) && (saysTemplate || mayBeTemplate || meaning.kind == NameKind::TypeTemplate))
      at = skipArguments(at);
    if (!at->is(ColonColon))
      return {meaning, at};
    qualifier = meaning.members;
  }
}

const Token* Lookahead::skipDecltype(const Token* at) {
  ++at;
  for (int depth = 0; !at->is(End) && !at->is(Semicolon) && (depth != 0 || at->is(LeftParen));) {
    depth += at->is(LeftParen) - at->is(RightParen);
    ++at;
    if (depth == 0)
      break;
  }
  return at;
}

/// Returns the token after the closing `>`, a `>>` of which only half was needed, or `less` if nothing closes it.
const Token* Lookahead::skipArguments(const Token* less) {
  constexpr std::ptrdiff_t reach = 4096;
  int angles = 1;
  int brackets = 0;
  for (const Token* at = less + 1; at - less < reach && brackets >= 0; ++at) {
    if (at->is(End) || at->is(Semicolon) || at->is(LeftBrace) || at->is(RightBrace))
      break;
    brackets += (at->is(LeftParen) || at->is(LeftBracket)) - (at->is(RightParen) || at->is(RightBracket));
    if (brackets != 0)
      continue;
    if (at->is(Less) && at[-1].is(Identifier))
      angles += at[-2].is(Template) || scopes_.isTemplateSomewhere(at[-1].symbol) ||
                scopes_.lookUp(at[-1].symbol).isTemplate();
    angles -= at->is(Greater) + 2 * at->is(GreaterGreater);
    if (angles <= 0)
      return angles == 0 ? at + 1 : at;
  }
  return less;
}

bool Lookahead::startsType(const Token* at) {
  if (at->is(Typename))
    return !scanName(at + 1).end->is(LeftParen);
  if (keywords_.modifierAt(at) == Modifier::Unsigned)
    return !scanName(at + 1).end->is(LeftParen);
  if (startsWithTypeKeyword(at))
    return true;
  const auto [meaning, end] = scanName(at);
  return meaning.isType() && !end->is(LeftParen);
}

bool Lookahead::startsFunctionType(const Token* at) {
  const auto [meaning, end] = scanName(at + at->is(Typename));
  return (meaning.isType() || at->is(Typename)) && end->is(LeftParen) && (end[1].is(RightParen) || startsType(end + 1));
}

bool Lookahead::isLoneStructName(const Token* at) {
  const auto [meaning, end] = scanName(at);
  return meaning.kind == NameKind::Type && meaning.members != ScopeId::None && (end->is(Comma) || end->is(Greater));
}

bool Lookahead::startsDeclaration(const Token* at) {
  if (startsWithTypeKeyword(at))
    return true;
  auto [meaning, end] = scanName(at);
  if (end == at)
    return false;
  // Two names in a row can be nothing else, and it is for sema to say that the first is no type.
  if (!meaning.isType() && end->is(Less) && startsArguments(end, false))
    end = skipArguments(end);
  // A word on a line of its own, above another statement, is an unfinished one.
  if (end->startsLine && end == at + 1 && at->startsLine &&
      (!meaning.isType() || (end->is(Identifier) && end[1].is(Identifier))))
    return false;
  if (end->is(Identifier) || end->is(ModifierWord))
    return true;
  if (!meaning.isType())
    return false;
  if (end->is(LeftParen))
    return end[1].is(Identifier) && end[2].is(RightParen) && (end[3].is(Equal) || end[3].is(Semicolon));
  return !end->is(Period) && !end->is(Equal);
}

bool Lookahead::startsCast(const Token* paren) {
  if (startsType(paren + 1))
    return true;
  // `(Unknown)x` is no expression either.
  if (!paren[1].is(Identifier) && !paren[1].is(ColonColon))
    return false;
  const bool isSimple = paren[1].is(Identifier) && !paren[2].is(ColonColon) && !paren[2].is(Less);
  const Token* end = isSimple ? paren + 2 : scanName(paren + 1).end;
  if (end->is(Less) && end[-1].is(Identifier) && scopes_.isTemplateSomewhere(end[-1].symbol))
    end = skipArguments(end);
  return end->is(RightParen) && (end[1].is(Identifier) || end[1].is(Number));
}

bool Lookahead::startsArguments(const Token* less, bool mayBeFunction) {
  if (less[1].is(Greater) || less[1].is(GreaterGreater) || startsType(less + 1))
    return true;
  if (!mayBeFunction || !scopes_.isTemplateSomewhere(less[-1].symbol))
    return false;
  const Token* end = skipArguments(less);
  // Among template arguments, a comparison could be followed by these too, but only if the name is a variable's.
  const bool endsArgument = end->is(Greater) || end->is(GreaterGreater) || end->is(Comma) || end->is(RightParen);
  return end->is(LeftParen) || end->is(ColonColon) || (endsArgument && !scopes_.isVariableSomewhere(less[-1].symbol));
}

} // namespace dxilc::syntax
