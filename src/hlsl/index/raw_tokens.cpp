#include "hlsl/index/raw_tokens.h"

#include "hlsl/preprocess/lexer.h"

namespace dxilc::index {

std::vector<RawToken> lexRaw(const std::string& text) {
  SymbolTable symbols;
  preprocess::Lexer lexer(text, SourceLoc{0}, symbols);
  std::vector<RawToken> tokens;
  u32 place = 0;
  for (preprocess::Token token = lexer.next(); !token.is(TokenKind::End); token = lexer.next()) {
    place = token.startsLine ? token.is(TokenKind::Hash) : place + (place != 0);
    const auto offset = static_cast<u32>(token.loc);
    tokens.push_back({token.kind, place, offset, {text.data() + offset, lexer.position()}});
  }
  return tokens;
}

bool isMacroParameter(const std::vector<RawToken>& tokens, size_t at) {
  constexpr u32 placeOfParen = 4;
  if (tokens[at].placeInDirective <= placeOfParen)
    return false;
  const size_t paren = at - (tokens[at].placeInDirective - placeOfParen);
  const RawToken& name = tokens[paren - 1];
  if (tokens[paren - 2].text != "define" || !tokens[paren].is(TokenKind::LeftParen) ||
      tokens[paren].offset != name.offset + name.text.size())
    return false;
  for (size_t next = paren + 1; next <= at && !tokens[next].is(TokenKind::RightParen); ++next)
    if (tokens[next].text == tokens[at].text)
      return true;
  return false;
}

} // namespace dxilc::index
