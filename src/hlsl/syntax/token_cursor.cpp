#include "hlsl/syntax/token_cursor.h"

namespace dxilc::syntax {

void TokenCursor::failExpecting(std::string_view what) {
  if (at(Reserved))
    fail(next_->loc, "HLSL reserves the word '{}'", textOf(*next_));
  if (at(End))
    diagnostics_.fatal(next_ == first_ ? next_->loc : next_[-1].loc, "expected {} before the end of the file", what);
  if (at(Unknown) && (textOf(*next_).starts_with('"') || textOf(*next_).starts_with('\'')))
    fail(next_->loc, "this literal has no closing {}", textOf(*next_)[0]);
  constexpr size_t longestShown = 64;
  fail(next_->loc, "expected {}, but found '{}'", what, textOf(*next_).substr(0, longestShown));
}

void TokenCursor::failExpecting(TokenKind kind) {
  failExpecting(kind == Identifier ? "a name" : kind == String ? "a string" : fmt::format("'{}'", spellingOf(kind)));
}

void TokenCursor::reportMissingSemicolon(std::string_view after) {
  const Token& last = next_[-1];
  const auto length = static_cast<u32>(isFromMacro(last.loc) ? 0 : textOf(last).size());
  diagnostics_.error(SourceLoc{static_cast<u32>(places_[indexOfToken(last.loc)]) + length},
                     "the {} needs a ';' at its end", after);
  if (!next_->startsLine && !at(RightBrace))
    throw SyntaxError{};
}

void TokenCursor::skipBracketed() {
  const TokenKind opener = next_->kind;
  const TokenKind closer = opener == LeftParen ? RightParen : opener == LeftBracket ? RightBracket : RightBrace;
  u32 depth = 0;
  do {
    if (at(End))
      failExpecting(closer);
    depth += at(opener) - at(closer);
    ++next_;
  } while (depth > 0);
}

void TokenCursor::recover(Token* start) {
  const Token* fault = next_;
  int braces = 0;
  // The semicolons in the head of a loop end nothing.
  int parensOfLoop = 0;
  for (next_ = start; !at(End); ++next_) {
    if (at(RightBrace) && braces == 0 && next_ != start)
      return;
    braces += at(LeftBrace) - at(RightBrace);
    if (at(LeftBrace))
      parensOfLoop = 0;
    else if (parensOfLoop > 0 || (at(LeftParen) && next_ != start && next_[-1].is(For)))
      parensOfLoop += at(LeftParen) - at(RightParen);
    const bool endsHere = at(Semicolon) ? parensOfLoop == 0 : at(RightBrace) && !next_[1].is(Semicolon);
    if (endsHere && braces <= 0 && next_ >= fault && !next_[1].is(Else)) {
      ++next_;
      return;
    }
  }
}

} // namespace dxilc::syntax
