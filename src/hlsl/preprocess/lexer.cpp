#include "hlsl/preprocess/lexer.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace dxilc::preprocess {
namespace {

enum CharClass : u8 {
  Letter = 1,
  Digit = 2,
  Blank = 4,
  /// What `skipLine` must stop to look at.
  Special = 8
};

/// Code that is copied from a web page often has it.
constexpr std::string_view noBreakSpace = "\xC2\xA0";

constexpr std::array<u8, 256> charClasses = [] {
  std::array<u8, 256> classes{};
  for (unsigned c = 0; c < 256; ++c) {
    if (((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$' || c >= 0x80)
      classes[c] = Letter;
    else if (c >= '0' && c <= '9')
      classes[c] = Digit;
  }
  for (const u8 c : {' ', '\t', '\r', '\v', '\f', '\x1a'})
    classes[c] = Blank;
  for (const u8 c : {'\n', '\0', '/', '"', '\'', '\\', noBreakSpace[0]})
    classes[c] = Special;
  return classes;
}();

bool hasClass(char c, unsigned classes) { return (charClasses[static_cast<u8>(c)] & classes) != 0; }

/// The punctuators that start with one character: that character alone, doubled, and followed by `=`.
struct PunctuatorFamily {
  TokenKind alone = TokenKind::Unknown;
  TokenKind doubled = TokenKind::End;
  TokenKind withEqual = TokenKind::End;
  TokenKind doubledWithEqual = TokenKind::End;
};

constexpr std::array<PunctuatorFamily, 256> punctuatorFamilies = [] {
  std::array<PunctuatorFamily, 256> families{};
  const auto add = [&families](TokenKind kind, std::string_view spelling) {
    PunctuatorFamily& family = families[static_cast<u8>(spelling[0])];
    if (spelling.size() == 1)
      family.alone = kind;
    else if (spelling.back() == '=')
      (spelling.size() == 2 ? family.withEqual : family.doubledWithEqual) = kind;
    else if (spelling.size() == 2 && spelling[0] == spelling[1])
      family.doubled = kind;
  };
#define PUNCTUATOR(name, spelling) add(TokenKind::name, spelling);
#include "hlsl/preprocess/tokens.def"
  return families;
}();

/// If a backslash at `at` joins two lines, returns the start of the second. Otherwise returns `at`.
const char* skipSplice(const char* at) {
  if (*at != '\\')
    return at;
  const char* next = at + 1;
  while (hasClass(*next, Blank))
    ++next;
  return *next == '\n' ? next + 1 : at;
}

const char* skipSplices(const char* at) {
  while (skipSplice(at) != at)
    at = skipSplice(at);
  return at;
}

const char* scanIdentifier(const char* at) {
  do
    ++at;
  while (hasClass(*at, Letter | Digit));
  return at;
}

/// Unlike C's, a number stops before a swizzle, as in `1.xxx` and `1.0.rr`, and may be `1.#INF`.
const char* scanNumber(const char* at) {
  const bool isHex = at[0] == '0' && (at[1] | 32) == 'x';
  for (bool hasPeriod = *at++ == '.';; ++at) {
    if (*at == '.') {
      if (std::exchange(hasPeriod, true) || at[1] == 'x' || at[1] == 'r')
        return at;
    } else if (*at == '+' || *at == '-') {
      if ((at[-1] | 32) != (isHex ? 'p' : 'e'))
        return at;
    } else if (!hasClass(*at, Letter | Digit) && (*at != '#' || at[1] != 'I')) {
      return at;
    }
  }
}

/// Returns the end of the literal, or of the line if it has none.
Lexeme scanQuoted(const char* start) {
  bool isEscaped = false;
  for (const char* at = skipSplices(start + 1);; at = skipSplices(at + 1)) {
    if (*at == '\n' || *at == '\0')
      return {TokenKind::Unknown, at};
    if (*at == *start && !isEscaped)
      return {*start == '"' ? TokenKind::String : TokenKind::Character, at + 1};
    isEscaped = !isEscaped && *at == '\\';
  }
}

Lexeme scanPunctuator(const char* at) {
  const PunctuatorFamily& family = punctuatorFamilies[static_cast<u8>(*at)];
  if (at[1] == '=' && family.withEqual != TokenKind::End)
    return {family.withEqual, at + 2};
  if (at[1] == at[0]) {
    if (family.doubledWithEqual != TokenKind::End && at[2] == '=')
      return {family.doubledWithEqual, at + 3};
    if (family.doubled != TokenKind::End)
      return {family.doubled, at + 2};
    if (at[0] == '.' && at[2] == '.')
      return {TokenKind::Ellipsis, at + 3};
  }
  if (at[1] == '>' && at[0] == '-')
    return {TokenKind::Arrow, at + 2};
  return {family.alone, at + 1};
}

[[gnu::always_inline]] inline Lexeme scanAnyToken(const char* start) {
  if (hasClass(*start, Letter))
    return {TokenKind::Identifier, scanIdentifier(start)};
  if (hasClass(start[*start == '.'], Digit))
    return {TokenKind::Number, scanNumber(start)};
  if (*start == '"' || *start == '\'')
    return scanQuoted(start);
  return scanPunctuator(start);
}

bool hasSpelling(TokenKind kind) { return kind <= TokenKind::Unknown; }

} // namespace

Lexeme scanToken(const char* start) { return scanAnyToken(start); }

void Lexer::read(Token& token) { lex<true>(token); }

Token Lexer::nextOnLine() {
  Token token;
  lex<false>(token);
  return token;
}

template <bool crossLines> inline void Lexer::lex(Token& token) {
  const char* start = skipBlanks<crossLines>(at_);
  token = {TokenKind::End, std::exchange(atLineStart_, false), start != at_, false, locOf(start)};
  at_ = start;
  if (start == end_ || (!crossLines && *start == '\n'))
    return;

  const auto [kind, end] = scanAnyToken(start);
  const bool isQuoted = kind == TokenKind::String || kind == TokenKind::Character;
  if (*end == '\\' || (isQuoted && std::find(start, end, '\n') != end)) [[unlikely]]
    return lexAcrossSplices(token, start, end);
  token.kind = kind;
  if (hasSpelling(kind))
    token.symbol = symbols_->intern({start, static_cast<size_t>(end - start)});
  at_ = end;
}

/// Scans the token again, in a copy of the text that has its lines joined.
void Lexer::lexAcrossSplices(Token& token, const char* start, const char* end) {
  std::string joined;
  const char* at = start;
  Lexeme lexeme{};
  constexpr size_t lookahead = 3;
  for (size_t size = end - start + lookahead;; size *= 2) {
    for (; joined.size() < size && at != end_; at = skipSplices(at + 1))
      joined += *at;
    lexeme = scanToken(joined.c_str());
    if (at == end_ || lexeme.end - joined.data() + lookahead <= joined.size())
      break;
  }
  joined.resize(lexeme.end - joined.data());
  token.kind = lexeme.kind;
  if (hasSpelling(lexeme.kind))
    token.symbol = symbols_->intern(joined);
  for (size_t count = joined.size(); count > 0; --count)
    at_ = skipSplices(at_) + 1;
}

template <bool crossLines> [[gnu::always_inline]] inline const char* Lexer::skipBlanks(const char* at) {
  for (;;) {
    while (hasClass(*at, Blank))
      ++at;
    if (!hasClass(*at, Special))
      return at;
    if (crossLines && *at == '\n') {
      atLineStart_ = true;
      ++at;
    } else if (at[0] == '/' && at[1] == '/') {
      at = skipLineComment(at);
    } else if (at[0] == '/' && at[1] == '*') {
      at = skipBlockComment(at);
    } else if (*at == '\0' && at != end_) {
      ++at;
    } else if (at[0] == noBreakSpace[0] && at[1] == noBreakSpace[1]) {
      at += noBreakSpace.size();
    } else if (skipSplice(at) != at) {
      at = skipSplice(at);
    } else {
      return at;
    }
  }
}

const char* Lexer::skipLineComment(const char* at) const {
  for (;; ++at) {
    at = static_cast<const char*>(std::memchr(at, '\n', end_ - at));
    if (!at)
      return end_;
    const char* last = at - 1;
    while (hasClass(*last, Blank))
      --last;
    if (*last != '\\')
      return at;
  }
}

const char* Lexer::skipBlockComment(const char* at) {
  const std::string_view text(at, end_ - at);
  for (size_t slash = text.find('/', 3); slash != std::string_view::npos; slash = text.find('/', slash + 1))
    if (text[slash - 1] == '*')
      return at + slash + 1;
  unclosedComment_ = locOf(at);
  return end_;
}

std::optional<std::string_view> Lexer::nextHeaderName() {
  at_ = skipBlanks<false>(at_);
  if (*at_ != '<' && *at_ != '"')
    return std::nullopt;
  const size_t last = rest().find_first_of(*at_ == '<' ? ">\n" : "\"\n", 1);
  if (last == std::string_view::npos || at_[last] == '\n')
    return std::nullopt;
  return std::string_view(std::exchange(at_, at_ + last + 1), last + 1);
}

std::string_view Lexer::skipLine() {
  const char* at = at_;
  for (;;) {
    while (!hasClass(*at, Special))
      ++at;
    if (*at == '\n' || at == end_)
      break;
    if (*at == '"' || *at == '\'')
      at = scanQuoted(at).end;
    else
      at = std::max(at + 1, skipBlanks<false>(at));
  }
  const std::string_view skipped(at_, at - at_);
  at_ = at;
  return skipped;
}

bool Lexer::skipToToken() {
  at_ = skipBlanks<true>(at_);
  return at_ == end_;
}

bool Lexer::skipToDirective() {
  do {
    skipLine();
    if (skipToToken())
      return false;
  } while (*at_ != '#');
  ++at_;
  return true;
}

} // namespace dxilc::preprocess
