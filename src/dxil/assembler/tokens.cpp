#include "dxil/assembler/tokens.h"

#include "dxil/module/format_error.h"

#include <charconv>

namespace dxilc::dxil::assembler {
namespace {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// The plus is for an exponent, and the backslash for an escape in a name of metadata.
constexpr bool isInName(char c) {
  return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '.' || c == '_' || c == '-' ||
         c == '$' || c == '+' || c == '\\';
}

constexpr bool isBlank(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == '\0'; }

constexpr TokenKind kindOfSigil(char c) {
  switch (c) {
  case '%': return TokenKind::Local;
  case '@': return TokenKind::Global;
  case '!': return TokenKind::Metadata;
  case '#': return TokenKind::Group;
  default: return TokenKind::End;
  }
}

/// A backslash that starts no escape stands for itself.
std::string unescape(std::string_view text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view next = text[at] == '\\' ? text.substr(at + 1, 2) : std::string_view();
    u8 code = 0;
    if (next.size() == 2 && std::from_chars(next.data(), next.data() + 2, code, 16).ptr == next.data() + 2) {
      plain += static_cast<char>(code);
      at += 2;
    } else {
      plain += text[at];
      at += next.starts_with('\\');
    }
  }
  return plain;
}

} // namespace

Tokens::Tokens(std::string_view text) : text_(text) {
  if (text.size() >= firstTokenLoc - 1)
    fail({}, "the text is too long");
  for (size_t at = 0; at < text.size();) {
    if (isBlank(text[at]))
      ++at;
    else if (text[at] == ';')
      at = text.find('\n', at);
    else
      at += tokens_.emplace_back(lexAt(at)).size;
  }
  tokens_.push_back({tokens_.empty() ? 0 : tokens_.back().offset + tokens_.back().size});
}

size_t Tokens::endOfName(size_t start) const {
  if (text_.substr(start).starts_with('"')) {
    const size_t quote = text_.find_first_of("\"\n", start + 1);
    if (quote == std::string_view::npos || text_[quote] != '"')
      fail({static_cast<u32>(start)}, "the string has no closing quote");
    return quote + 1;
  }
  while (start < text_.size() && isInName(text_[start]))
    ++start;
  return start;
}

Token Tokens::lexAt(size_t start) const {
  const auto upTo = [&](size_t end, TokenKind kind) {
    return Token{static_cast<u32>(start), static_cast<u32>(end - start), kind};
  };
  const char first = text_[start];
  if (const TokenKind kind = kindOfSigil(first); kind != TokenKind::End) {
    const size_t end = endOfName(start + 1);
    return upTo(end, end == start + 1 ? TokenKind::Punctuation : kind);
  }
  const size_t end = endOfName(start);
  if (end == start)
    return upTo(start + 1, TokenKind::Punctuation);
  if (text_.substr(end).starts_with(':'))
    return upTo(end + 1, TokenKind::Label);
  if (first == '"')
    return upTo(end, TokenKind::String);
  return upTo(end, isDigit(first) || first == '-' ? TokenKind::Number : TokenKind::Word);
}

const Token& Tokens::take() {
  const Token& token = peek();
  position += token.kind != TokenKind::End;
  return token;
}

const Token& Tokens::take(TokenKind kind, std::string_view what) {
  if (!at(kind))
    failExpecting(what);
  return take();
}

bool Tokens::accept(std::string_view spelling) {
  const bool isThere = at(spelling);
  position += isThere;
  return isThere;
}

std::optional<u64> Tokens::acceptOneOf(assembly::Words words) {
  if (at(TokenKind::Word))
    for (const assembly::Word& word : words)
      if (accept(word.text))
        return word.value;
  return std::nullopt;
}

u64 Tokens::takeOneOf(assembly::Words words, std::string_view what) {
  const std::optional<u64> value = acceptOneOf(words);
  if (!value)
    failExpecting(what);
  return *value;
}

void Tokens::expect(std::string_view spelling) {
  if (!accept(spelling))
    failExpecting(fmt::format("'{}'", spelling));
}

u64 Tokens::numberOf(const Token& token, std::string_view digits, u64 limit) const {
  u64 number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size() || number > limit)
    fail(token, "{} is not a whole number in the range that is allowed here", show(token));
  return number;
}

u64 Tokens::takeUnsigned(u64 limit) {
  const Token& token = take(TokenKind::Number, "a number");
  return numberOf(token, spellingOf(token), limit);
}

u64 Tokens::takeInteger(u32 bits) {
  if (!spellingOf(peek()).starts_with('-'))
    return takeUnsigned(lowBits(bits));
  const Token& token = take();
  return 0 - numberOf(token, spellingOf(token).substr(1), lowBits(bits) / 2 + 1);
}

std::string_view Tokens::textOf(const Token& token) {
  std::string_view text = spellingOf(token);
  text.remove_prefix(token.kind > TokenKind::Label);
  text.remove_suffix(token.kind == TokenKind::Label);
  if (text.starts_with('"'))
    text = text.substr(1, text.size() - 2);
  return text.find('\\') == std::string_view::npos ? text : unescaped_.save(unescape(text));
}

Name Tokens::nameOf(const Token& token) {
  const std::string_view text = textOf(token);
  if (text.empty())
    fail(token, "a name cannot be empty");
  if (std::all_of(text.begin(), text.end(), isDigit) && !isQuoted(token))
    return {{}, numberOf(token, text, lowBits(32))};
  return {text, 0};
}

std::string Tokens::show(const Token& token) const {
  constexpr size_t longest = 200;
  if (token.kind == TokenKind::End)
    return "the end of the file";
  std::string shown(spellingOf(token).substr(0, longest));
  std::replace_if(
      shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return fmt::format("'{}'", shown);
}

void Tokens::failExpecting(std::string_view what) const { fail(peek(), "expected {}, not {}", what, show(peek())); }

void Tokens::failWith(const Token& token, fmt::string_view pattern, fmt::format_args args) const {
  throw FormatError{token.offset, fmt::vformat(pattern, args)};
}

} // namespace dxilc::dxil::assembler
