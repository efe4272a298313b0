#pragma once

#include "hlsl/preprocess/token.h"

#include <optional>

namespace dxilc::preprocess {

struct Lexeme {
  TokenKind kind;
  const char* end;
};

/// Finds the end of the token that starts at `start`. The text must end in a NUL.
Lexeme scanToken(const char* start);

/// Whether it is the `#` of a directive, or the end of the file.
inline bool endsPlainText(const Token& token) {
  return token.is(TokenKind::End) || (token.is(TokenKind::Hash) && token.startsLine);
}

/// Cuts text into tokens. It is a cursor, and cheap to copy.
class Lexer {
public:
  /// A NUL must follow the text. `start` is the place of its first byte.
  Lexer(std::string_view text, SourceLoc start, SymbolTable& symbols)
      : at_(text.data()), end_(at_ + text.size()), base_(at_), baseLoc_(start), symbols_(&symbols) {}

  /// Writing a token where it will stay is much faster than copying it there just after it was made.
  void read(Token& token);
  Token next() {
    Token token;
    read(token);
    return token;
  }
  /// As `next`, but gives End at the end of the line, and stays there.
  Token nextOnLine();
  /// Reads `<name>` or `"name"`, delimiters included, if that is next on the line.
  std::optional<std::string_view> nextHeaderName();

  /// Moves to the end of the line, and returns what it passed.
  std::string_view skipLine();
  /// Moves past the `#` of the next directive after this line, making no tokens. False if there is none.
  bool skipToDirective();
  /// Moves past white space and comments, and says whether that was all that was left.
  bool skipToToken();

  const char* position() const { return at_; }
  std::string_view rest() const { return {at_, static_cast<size_t>(end_ - at_)}; }
  SourceLoc loc() const { return locOf(at_); }
  SourceLoc locOf(const char* at) const { return SourceLoc{static_cast<u32>(baseLoc_) + static_cast<u32>(at - base_)}; }
  /// Numbers places anew, so that the present one is `loc`.
  void relocate(SourceLoc loc) {
    base_ = at_;
    baseLoc_ = loc;
  }
  /// Where a comment starts that it has read to the end of the text, or None.
  SourceLoc unclosedComment() const { return unclosedComment_; }
  /// Moves to the end of a token that is known without reading it.
  void passToken(const char* end) {
    at_ = end;
    atLineStart_ = false;
  }

private:
  template <bool crossLines> void lex(Token& token);
  template <bool crossLines> const char* skipBlanks(const char* at);
  const char* skipLineComment(const char* at) const;
  const char* skipBlockComment(const char* at);
  void lexAcrossSplices(Token& token, const char* start, const char* end);

  const char* at_;
  const char* end_;
  const char* base_;
  SourceLoc baseLoc_;
  bool atLineStart_ = true;
  SourceLoc unclosedComment_ = SourceLoc::None;
  SymbolTable* symbols_;
};

} // namespace dxilc::preprocess
