#include "hlsl/index/cursor.h"

#include "base/text.h"
#include "hlsl/index/raw_tokens.h"

#include <optional>
#include <span>

namespace dxilc::index {
namespace {

/// Looks past template arguments, as in `Load<float>(`.
std::optional<Cursor::Call> callEndingWith(std::span<const RawToken> before) {
  for (int angles = 0; !before.empty() && (angles > 0 || before.back().is(TokenKind::Greater));) {
    if (before.back().is(TokenKind::Semicolon) || before.back().is(TokenKind::LeftParen))
      return std::nullopt;
    angles += before.back().is(TokenKind::Greater) - before.back().is(TokenKind::Less);
    before = before.first(before.size() - 1);
  }
  if (before.empty() || !before.back().is(TokenKind::Identifier) ||
      isAmong(before.back().text, "for if while switch return"))
    return std::nullopt;
  return Cursor::Call{before.back().offset, before.back().offset + static_cast<u32>(before.back().text.size())};
}

std::vector<Cursor::Call> openCallsAfter(std::span<const RawToken> tokens, bool isInDirective) {
  using enum TokenKind;
  std::vector<Cursor::Call> calls;
  int depth = 0;
  u32 commas = 0;
  for (size_t at = tokens.size(); at-- > 0;) {
    const RawToken& token = tokens[at];
    if (isInDirective && token.placeInDirective == 1)
      break;
    if (!isInDirective && token.placeInDirective != 0)
      continue;
    if (token.is(Semicolon) || token.is(LeftBrace) || token.is(RightBrace))
      break;
    commas += depth == 0 && token.is(Comma);
    depth += token.is(RightParen) + token.is(RightBracket) - token.is(LeftParen) - token.is(LeftBracket);
    if (depth >= 0)
      continue;
    if (const auto call = token.is(LeftParen) ? callEndingWith(tokens.first(at)) : std::nullopt)
      calls.push_back({call->nameBegin, call->nameEnd, commas});
    depth = 0;
    commas = 0;
  }
  std::ranges::reverse(calls);
  return calls;
}

} // namespace

Cursor locateCursor(std::string_view text, u32 offset) {
  Cursor cursor{.offset = offset, .wordBegin = offset, .wordEnd = offset};
  while (cursor.wordBegin != 0 && isWordCharacter(text[cursor.wordBegin - 1]))
    --cursor.wordBegin;
  while (cursor.wordEnd < text.size() && isWordCharacter(text[cursor.wordEnd]))
    ++cursor.wordEnd;
  const std::string_view restOfLine = text.substr(cursor.wordEnd, text.substr(cursor.wordEnd).find('\n'));
  const std::string marked = std::string(text.substr(0, offset)).append(cursorWord).append(restOfLine);
  const std::vector<RawToken> tokens = lexRaw(marked);
  const auto word = std::ranges::partition_point(
      tokens, [&](const RawToken& token) { return token.offset + token.text.size() <= offset; });
  if (word == tokens.end() || word->offset > offset)
    return cursor;
  const u32 place = word->placeInDirective;
  cursor.calls = openCallsAfter({tokens.begin(), word}, place != 0);
  if (word->is(TokenKind::Identifier))
    cursor.place = place == 0   ? Cursor::Place::Code
                   : place == 2 ? Cursor::Place::DirectiveName
                                : Cursor::Place::Directive;
  return cursor;
}

std::string markCursor(std::string_view text, const Cursor& cursor) {
  std::string marked =
      std::string(text.substr(0, cursor.wordBegin)).append(cursorWord).append(text.substr(cursor.wordEnd));
  if (cursor.place == Cursor::Place::Code)
    for (const Cursor::Call& call : cursor.calls)
      std::fill(marked.begin() + call.nameBegin, marked.begin() + call.nameEnd, ' ');
  return marked;
}

} // namespace dxilc::index
