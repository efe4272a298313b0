#pragma once

#include "base/target.h"
#include "hlsl/syntax/nodes.h"

#include <optional>

namespace dxilc::syntax {

using preprocess::Token;
using preprocess::TokenKind;
using enum TokenKind;

/// The words that mean something to the parser, by symbol.
class Keywords {
public:
  Keywords(SymbolTable& symbols, Language language);

  /// Gives each identifier that is a keyword its own kind. Returns how many more `{` there are than `}`.
  int mark(std::span<Token> tokens) const;

  /// Words such as `sample` and `precise` are modifiers only before another word, and names anywhere else.
  std::optional<Modifier> modifierAt(const Token* token) const {
    const std::optional<Modifier> modifier = words_[indexOf(token->symbol)].modifier;
    return modifier && (token->is(ModifierWord) || isWord(token[1])) ? modifier : std::nullopt;
  }

  bool spellsModifier(Symbol symbol) const { return words_[indexOf(symbol)].modifier.has_value(); }
  /// `int`, `void` and the like, which cannot be declared again as `float4` can.
  bool isFixedType(Symbol symbol) const { return words_[indexOf(symbol)].isFixedType; }

  static bool isWord(const Token& token) { return token.is(Identifier) || token.kind >= Break; }

private:
  struct Word {
    TokenKind kind = Identifier;
    bool isFixedType = false;
    std::optional<Modifier> modifier;
  };

  std::vector<Word> words_;
};

} // namespace dxilc::syntax
