#include "hlsl/syntax/token_cursor.h"

#include "hlsl/syntax/braces.h"

#include <algorithm>

namespace dxilc::syntax {
namespace {

std::string describeKind(TokenKind kind) {
  return kind == Identifier ? "a name" : kind == String ? "a string" : fmt::format("'{}'", spellingOf(kind));
}

bool endsClause(const Token& token) { return token.is(Semicolon) || token.is(LeftBrace) || token.is(RightBrace); }

bool looksLikeMacro(std::string_view name) {
  return name.size() > 2 && std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
}

} // namespace

/// The first token since the last `;`, brace or fault, not counting one just before the next token.
const Token* TokenCursor::startOfClause() const {
  const Token* start = next_ - (next_ != first_ && next_ != resumed_);
  while (start != first_ && start != resumed_ && !endsClause(start[-1]))
    --start;
  return start;
}

/// Whether a fault at the next token may follow from one that has been reported.
bool TokenCursor::isEcho() const {
  if (isHalted() || isSupplied(*next_))
    return true;
  if (!diagnostics_.damage().doubtsAllNamesAt(next_->loc))
    return false;
  return at(End) || std::any_of(startOfClause(), static_cast<const Token*>(next_ + 1), [&](const Token& token) {
           return token.is(Identifier) && looksLikeMacro(textOf(token));
         });
}

/// Returns whether the message was that the thing is expected.
bool TokenCursor::reportExpected(std::string_view what) {
  constexpr size_t longestShown = 64;
  if (isEcho())
    return false;
  const std::string_view found = textOf(*next_);
  if (at(Reserved))
    return diagnostics_.error(next_->loc, "HLSL reserves the word '{}'", found), false;
  if (at(Unknown) && (found.starts_with('"') || found.starts_with('\'')))
    return diagnostics_.error(next_->loc, "this literal has no closing {}", found[0]), false;
  if (at(End))
    diagnostics_.error(lastLoc(), "expected {} before the end of the file", what);
  else if (next_->startsLine && next_ != first_ && next_ != resumed_ && !endsClause(next_[-1]))
    diagnostics_.error(lastLoc(), "expected {} after this", what);
  else
    diagnostics_.error(next_->loc, "expected {}, but found '{}'", what, found.substr(0, longestShown));
  return true;
}

void TokenCursor::failExpecting(std::string_view what) {
  reportExpected(what);
  throw SyntaxError{};
}

void TokenCursor::failExpecting(TokenKind kind) { failExpecting(describeKind(kind)); }

void TokenCursor::haltExpecting(std::string_view what) {
  reportExpected(what);
  halt();
}

const Token& TokenCursor::reportMissing(TokenKind kind) {
  if (kind == Identifier || kind == String)
    failExpecting(kind);
  const bool isClearlyMissing = (kind == RightParen || kind == RightBracket) && (endsClause(*next_) || at(End));
  if (reportExpected(describeKind(kind)) && isClearlyMissing)
    diagnostics_.offerFix({{lastLoc(), lastLoc()}, std::string(spellingOf(kind)), true});
  halt();
  return *next_;
}

void TokenCursor::reportMissingSemicolon(std::string_view after) {
  if (isHalted())
    return;
  const Token& last = next_[-1];
  const bool endsLine = next_->startsLine || at(RightBrace) || isSupplied(last);
  if (at(Unknown) && !endsLine)
    return haltExpecting("';'");
  if (!isEcho() && !isSupplied(last)) {
    const auto length = static_cast<u32>(isFromMacro(last.loc) ? 0 : textOf(last).size());
    diagnostics_.error(SourceLoc{static_cast<u32>(sources_.placeOf(last.loc)) + length},
                       "the {} needs a ';' at its end", after);
    if (endsLine)
      diagnostics_.offerFix({{last.loc, last.loc}, ";", true});
  }
  // No statement starts with an operator, so such a line belongs to this one.
  if (!endsLine || !(Keywords::isWord(*next_) || at(LeftBracket) || endsClause(*next_) || at(End)))
    return halt();
  diagnostics_.damage().add({startOfClause()->loc, last.loc});
  resumed_ = next_;
}

void TokenCursor::skipBracketed() {
  const TokenKind opener = next_->kind;
  const TokenKind closer = opener == LeftParen ? RightParen : opener == LeftBracket ? RightBracket : RightBrace;
  u32 depth = 0;
  do {
    if (at(End) || (opener != LeftBrace && at(Semicolon)))
      failExpecting(closer);
    depth += at(opener) - at(closer);
    ++next_;
  } while (depth > 0);
}

void TokenCursor::halt() {
  if (isHalted())
    return;
  fault_ = next_;
  faultyToken_ = std::exchange(*next_, {.loc = next_->loc});
}

Token* TokenCursor::release() {
  *fault_ = faultyToken_;
  return next_ = std::exchange(fault_, nullptr);
}

/// Marks tokens that were not understood.
void TokenCursor::writeOff(const Token* first, const Token* end) {
  resumed_ = end;
  if (first >= end)
    return;
  diagnostics_.damage().add({first->loc, end[-1].loc});
  for (const Token& token : std::span(first, end))
    if (token.is(Identifier))
      diagnostics_.damage().doubtName(token.symbol);
}

/// Whether the layout shows that the token is no part of the unfinished statement at `start`.
bool TokenCursor::startsNextStatement(const Token* token, const Token* start, const Token* fault) const {
  const bool mayStart = (Keywords::isWord(*token) && !token->is(Else)) || token->is(LeftBracket);
  return token->startsLine && mayStart && token >= fault && token != start &&
         (token == fault || !token[-1].is(Comma)) && indentationAt(*token, sources_) <= indentationAt(*start, sources_);
}

void TokenCursor::resumeAtBody(const Token* start) {
  const Token* fault = release();
  int semicolonsLeft = start != first_ && start[-1].is(For) ? 2 : 0;
  Token* body = next_;
  while (!body->is(LeftBrace) && !body->is(RightBrace) && !body->is(End) &&
         (!body->is(Semicolon) || semicolonsLeft-- > 0) && !startsNextStatement(body, start, fault))
    ++body;
  if (!body->is(LeftBrace))
    return halt();
  writeOff(start, body);
  next_ = body;
}

void TokenCursor::recover(Token* start) {
  const Token* fault = release();
  const Token* clause = std::max<const Token*>(startOfClause(), start);
  int braces = 0;
  // The semicolons in the head of a loop end nothing.
  int parensOfLoop = 0;
  for (next_ = start; !at(End); ++next_) {
    if (braces == 0 && next_ != start && (at(RightBrace) || startsNextStatement(next_, start, fault)))
      break;
    braces += at(LeftBrace) - at(RightBrace);
    if (at(LeftBrace))
      parensOfLoop = 0;
    else if (parensOfLoop > 0 || (at(LeftParen) && next_ != start && next_[-1].is(For)))
      parensOfLoop += at(LeftParen) - at(RightParen);
    const bool endsHere = at(Semicolon) ? parensOfLoop == 0 : at(RightBrace) && !next_[1].is(Semicolon);
    if (endsHere && braces <= 0 && next_ >= fault && !next_[1].is(Else)) {
      ++next_;
      break;
    }
  }
  writeOff(clause, next_);
}

} // namespace dxilc::syntax
