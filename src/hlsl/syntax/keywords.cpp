#include "hlsl/syntax/keywords.h"

namespace dxilc::syntax {
namespace {

constexpr std::string_view reservedWords[] = {
    "asm",   "catch",  "char",        "const_cast", "delete",  "dynamic_cast", "explicit", "friend",
    "goto",  "long",   "mutable",     "new",        "private", "protected",    "public",   "reinterpret_cast",
    "short", "signed", "static_cast", "throw",      "try",     "typeid",       "union",    "virtual"};

constexpr Modifiers contextualModifiers{Modifier::Precise,  Modifier::GloballyCoherent, Modifier::ReorderCoherent,
                                        Modifier::Center,   Modifier::Sample,           Modifier::Indices,
                                        Modifier::Vertices, Modifier::Primitives,       Modifier::Payload};

} // namespace

Keywords::Keywords(SymbolTable& symbols, Language language) {
  constexpr size_t roomForKeywords = 128;
  words_.resize(symbols.size() + roomForKeywords);
  const auto word = [&](std::string_view spelling) -> Word& { return words_.at(indexOf(symbols.intern(spelling))); };
  const auto addModifier = [&](Modifier modifier, std::string_view spelling) {
    word(spelling) = {contextualModifiers.has(modifier) ? Identifier : ModifierWord, false, modifier};
  };

#define KEYWORD(name, spelling) word(spelling).kind = TokenKind::name;
#include "hlsl/preprocess/tokens.def"
#define MODIFIER(name, spelling) addModifier(Modifier::name, spelling);
#include "hlsl/syntax/modifiers.def"
#undef MODIFIER
  for (const std::string_view spelling : reservedWords)
    word(spelling).kind = Reserved;
  for (const std::string_view spelling : {"Technique", "technique10", "technique11"})
    word(spelling).kind = Technique;
  for (const std::string_view spelling : {"void", "bool", "int", "float", "double"})
    word(spelling).isFixedType = true;

  if (language < Language::Hlsl2021)
    for (const std::string_view spelling : {"template", "typename", "operator"})
      word(spelling).kind = Reserved;
}

int Keywords::mark(std::span<Token> tokens) const {
  int braces = 0;
  for (Token& token : tokens) {
    const TokenKind kind = words_[indexOf(token.symbol)].kind;
    token.kind = kind == Identifier ? token.kind : kind;
    braces += token.is(LeftBrace) - token.is(RightBrace);
  }
  return braces;
}

} // namespace dxilc::syntax
