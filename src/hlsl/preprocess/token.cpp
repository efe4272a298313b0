#include "hlsl/preprocess/token.h"

namespace dxilc::preprocess {

std::string_view spellingOf(TokenKind kind) {
  switch (kind) {
#define PUNCTUATOR(name, spelling)                                                                                     \
  case TokenKind::name:                                                                                                \
    return spelling;
#define KEYWORD PUNCTUATOR
#include "hlsl/preprocess/tokens.def"
  default: return {};
  }
}

std::string_view spellingOf(const Token& token, const SymbolTable& symbols) {
  return token.symbol == Symbol::Empty ? spellingOf(token.kind) : symbols.text(token.symbol);
}

} // namespace dxilc::preprocess
