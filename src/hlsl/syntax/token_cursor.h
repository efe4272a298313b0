#pragma once

#include "base/diagnostics.h"
#include "hlsl/syntax/keywords.h"

namespace dxilc::syntax {

/// Thrown, once the fault has been reported, to give up the statement or declaration at hand.
struct SyntaxError {};

/// Steps through tokens, complains of the wrong ones, and finds where to go on.
class TokenCursor {
public:
  /// The last token must be End.
  TokenCursor(std::span<Token> tokens, std::span<const SourceLoc> places, SymbolTable& symbols,
              Diagnostics& diagnostics)
      : symbols_(symbols), diagnostics_(diagnostics), places_(places), first_(tokens.data()), next_(first_) {}

protected:
  bool at(TokenKind kind) const { return next_->is(kind); }
  /// Must not be called at the end.
  const Token& take() { return *next_++; }
  bool accept(TokenKind kind) { return at(kind) && ++next_; }
  const Token& expect(TokenKind kind) {
    if (!at(kind))
      failExpecting(kind);
    return take();
  }
  /// Goes on as if the semicolon were there, when it is missing at the end of a line.
  void expectSemicolon(std::string_view after) {
    if (!accept(Semicolon))
      reportMissingSemicolon(after);
  }
  std::string_view textOf(const Token& token) const { return spellingOf(token, symbols_); }

  template <class... Args> [[noreturn]] void fail(SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
    diagnostics_.error(loc, pattern, std::forward<Args>(args)...);
    throw SyntaxError{};
  }
  [[noreturn]] void failExpecting(std::string_view what);
  [[noreturn]] void failExpecting(TokenKind kind);

  /// Passes over the bracket here and all up to its partner.
  void skipBracketed();
  /// Passes over the statement or declaration that starts at `start`, and that held an error.
  void recover(Token* start);

  SymbolTable& symbols_;
  Diagnostics& diagnostics_;
  const std::span<const SourceLoc> places_;
  Token* const first_;
  Token* next_;

private:
  void reportMissingSemicolon(std::string_view after);
};

} // namespace dxilc::syntax
