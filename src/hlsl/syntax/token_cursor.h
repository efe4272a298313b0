#pragma once

#include "hlsl/preprocess/preprocess.h"
#include "hlsl/syntax/keywords.h"

namespace dxilc::syntax {

/// Thrown, once the fault has been reported, to give up the statement or declaration at hand.
struct SyntaxError {};

/// Steps through tokens, complains of the wrong ones, and finds where to go on.
///
/// At most faults it *halts*: the token there passes for End, and nothing more is reported. So each rule that is under
/// way ends as it would at the end of the input, and keeps what it has read. Where nothing is worth keeping, it throws.
class TokenCursor {
public:
  /// The last token must be End.
  TokenCursor(preprocess::Output& source, SymbolTable& symbols, Diagnostics& diagnostics)
      : symbols_(symbols), diagnostics_(diagnostics), sources_(*source.sources), first_(source.tokens.data()),
        last_(&source.tokens.back()), next_(first_) {}

protected:
  bool at(TokenKind kind) const { return next_->is(kind); }
  /// Must not be called at the end.
  const Token& take() { return *next_++; }
  bool accept(TokenKind kind) { return at(kind) && ++next_; }
  /// Halts for want of a punctuator or a keyword, and throws for want of a name or a string.
  const Token& expect(TokenKind kind) { return at(kind) ? take() : reportMissing(kind); }
  /// Goes on as if the semicolon were there, when it is missing at the end of a line.
  void expectSemicolon(std::string_view after) {
    if (!accept(Semicolon))
      reportMissingSemicolon(after);
  }
  std::string_view textOf(const Token& token) const { return spellingOf(token, symbols_); }
  /// The place of the token before the next, if there is one.
  SourceLoc lastLoc() const { return (next_ - (next_ != first_))->loc; }

  template <class... Args> void error(SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
    if (!isHalted())
      diagnostics_.error(loc, pattern, std::forward<Args>(args)...);
  }
  template <class... Args> [[noreturn]] void fail(SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) {
    if (!isEcho())
      diagnostics_.error(loc, pattern, std::forward<Args>(args)...);
    throw SyntaxError{};
  }
  [[noreturn]] void failExpecting(std::string_view what);
  [[noreturn]] void failExpecting(TokenKind kind);
  void haltExpecting(std::string_view what);

  bool isHalted() const { return fault_ != nullptr; }
  /// Calls `rule`, and halts if that throws.
  template <class Rule> void haltOnFailure(Rule rule) {
    try {
      rule();
    } catch (const SyntaxError&) {
      halt();
    }
  }
  /// Reads what stands before a body. After a fault there, it goes on at the body's `{` if there is one.
  template <class Rule> void parseHead(Rule rule) {
    const Token* start = next_;
    const bool wasHalted = isHalted();
    haltOnFailure(rule);
    if (isHalted() && !wasHalted)
      resumeAtBody(start);
  }

  /// Passes over the bracket here and all up to its partner.
  void skipBracketed();
  /// Passes over the rest of the statement or declaration that starts at `start`, and in which it halted.
  void recover(Token* start);

  SymbolTable& symbols_;
  Diagnostics& diagnostics_;
  const SourceManager& sources_;
  Token* const first_;
  Token* const last_;
  Token* next_;

private:
  void halt();
  /// Gives the token of the fault its meaning back.
  Token* release();
  void resumeAtBody(const Token* start);
  bool startsNextStatement(const Token* token, const Token* start, const Token* fault) const;
  const Token* startOfClause() const;
  void writeOff(const Token* first, const Token* end);
  bool isEcho() const;
  bool reportExpected(std::string_view what);
  const Token& reportMissing(TokenKind kind);
  void reportMissingSemicolon(std::string_view after);

  /// Where it halted, and what stood there.
  Token* fault_ = nullptr;
  Token faultyToken_;
  /// The first token after the last fault.
  const Token* resumed_ = first_;
};

} // namespace dxilc::syntax
