#pragma once

#include "base/arena.h"
#include "base/format.h"
#include "dxil/module/assembly/words.h"

#include <optional>
#include <vector>

namespace dxilc::dxil::assembler {

enum class TokenKind : u8 {
  End,
  Word,
  Number,
  String,
  Label,    ///< name:
  Local,    ///< %name
  Global,   ///< @name
  Metadata, ///< !name, or the string !"text"
  Group,    ///< #0
  Punctuation
};

struct Token {
  u32 offset = 0;
  u32 size = 0;
  TokenKind kind = TokenKind::End;
};

/// What follows a sigil: text, or else a number.
using Name = std::pair<std::string_view, u64>;

/// All tokens of a text, and a place among them. Its errors are a FormatError.
class Tokens {
public:
  explicit Tokens(std::string_view text);

  size_t position = 0;

  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(position + ahead, tokens_.size() - 1)]; }
  std::string_view spellingOf(const Token& token) const { return {text_.data() + token.offset, token.size}; }
  bool at(std::string_view spelling, size_t ahead = 0) const { return spellingOf(peek(ahead)) == spelling; }
  bool at(TokenKind kind, size_t ahead = 0) const { return peek(ahead).kind == kind; }

  const Token& take();
  /// `what` is for the error, as in "a type".
  const Token& take(TokenKind kind, std::string_view what);
  bool accept(std::string_view spelling);
  std::optional<u64> acceptOneOf(assembly::Words words);
  u64 takeOneOf(assembly::Words words, std::string_view what);
  void expect(std::string_view spelling);

  /// Calls `takeItem` for each item of a list with commas, and takes the bracket that ends it.
  template <class TakeItem> void takeList(std::string_view closing, TakeItem takeItem) {
    if (accept(closing))
      return;
    do
      takeItem();
    while (accept(","));
    expect(closing);
  }

  u64 takeUnsigned(u64 limit = ~u64{0});
  /// A signed or an unsigned number that fits in the width, in two's complement.
  u64 takeInteger(u32 bits);
  std::string_view takeString() { return textOf(take(TokenKind::String, "a string")); }

  /// Without its sigil, colon, quotes and escapes. It lasts as long as this object.
  std::string_view textOf(const Token& token);
  Name nameOf(const Token& token);
  bool isQuoted(const Token& token) const { return spellingOf(token).find('"') != std::string_view::npos; }

  template <class... Args>
  [[noreturn]] void fail(const Token& token, fmt::format_string<Args...> pattern, Args&&... args) const {
    failWith(token, pattern, fmt::make_format_args(args...));
  }
  [[noreturn]] void failExpecting(std::string_view what) const;
  /// The token in quotes, for a message.
  std::string show(const Token& token) const;

private:
  Token lexAt(size_t start) const;
  size_t endOfName(size_t start) const;
  u64 numberOf(const Token& token, std::string_view digits, u64 limit) const;
  [[noreturn]] void failWith(const Token& token, fmt::string_view pattern, fmt::format_args args) const;

  std::string_view text_;
  std::vector<Token> tokens_;
  Arena unescaped_;
};

} // namespace dxilc::dxil::assembler
