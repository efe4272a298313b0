#include "hlsl/preprocess/literals.h"

#include "base/from_chars.h"

#include <algorithm>
#include <limits>

namespace dxilc::preprocess {
namespace {

/// Removes `lowerCase`, in either letter case, from the start of the text.
bool takePrefix(std::string_view& text, std::string_view lowerCase) {
  const auto matches = [](char wanted, char c) { return wanted == (c | 32); };
  if (text.size() < lowerCase.size() || !std::equal(lowerCase.begin(), lowerCase.end(), text.begin(), matches))
    return false;
  text.remove_prefix(lowerCase.size());
  return true;
}

/// Reads a number from the start of the text, and removes it.
template <class T, class Format> std::errc takeNumber(std::string_view& text, T& value, Format format) {
  const auto [end, error] = from_chars(text.data(), text.data() + text.size(), value, format);
  text.remove_prefix(end - text.data());
  return error;
}

std::optional<NumberLiteral> readInteger(std::string_view text, int radix, SourceLoc loc, Diagnostics& diagnostics) {
  NumberLiteral number{.isDecimal = radix == 10};
  const std::errc error = takeNumber(text, number.integer, radix);
  const std::string_view suffix = text;
  number.hasUnsignedSuffix = takePrefix(text, "u");
  number.longSuffixes = takePrefix(text, "ll") ? 2 : takePrefix(text, "l");
  number.hasUnsignedSuffix = number.hasUnsignedSuffix || takePrefix(text, "u");

  if (error == std::errc::result_out_of_range)
    diagnostics.error(loc, "this integer needs more than 64 bits");
  else if (error != std::errc{})
    diagnostics.error(loc, "integer literal has no digits");
  else if (text.empty())
    return number;
  else if (suffix[0] >= '0' && suffix[0] <= '9')
    diagnostics.error(loc, "'{}' is no digit of {} number", suffix[0], radix == 8 ? "an octal" : "a binary");
  else
    diagnostics.error(loc, "an integer cannot end in '{}'", suffix);
  return std::nullopt;
}

FloatSuffix takeFloatSuffix(std::string_view& text) {
  if (takePrefix(text, "h") || takePrefix(text, "f16"))
    return FloatSuffix::Half;
  if (takePrefix(text, "l") || takePrefix(text, "f64"))
    return FloatSuffix::Double;
  return takePrefix(text, "f32") || takePrefix(text, "f") ? FloatSuffix::Float : FloatSuffix::None;
}

/// Whether a number that is out of range is too small, and not too large.
bool underflows(std::string_view digits, std::chars_format format) {
  const size_t exponent = digits.find_last_of(format == std::chars_format::hex ? "pP" : "eE");
  if (exponent != std::string_view::npos)
    return digits[exponent + 1] == '-';
  return digits[digits.find_first_not_of('0')] == '.';
}

/// Rounds once, straight to T.
template <class T>
double roundLiteral(std::string_view digits, std::chars_format format, SourceLoc loc, Diagnostics& diagnostics) {
  T value = 0;
  std::string_view text = digits;
  if (takeNumber(text, value, format) == std::errc{})
    return value;
  const bool isTiny = underflows(digits, format);
  diagnostics.warning(Warning::LiteralRange, loc, "this number is too {} for a {}", isTiny ? "small" : "large",
                      sizeof(T) == sizeof(float) ? "float" : "double");
  return isTiny ? 0 : std::numeric_limits<double>::infinity();
}

/// The length of the digits, the period and the exponent.
size_t lengthOfReal(std::string_view text, std::chars_format format) {
  const auto skipDigits = [text](size_t at, bool hex) {
    while (at < text.size() &&
           ((text[at] >= '0' && text[at] <= '9') || (hex && (text[at] | 32) >= 'a' && (text[at] | 32) <= 'f')))
      ++at;
    return at;
  };
  const bool isHex = format == std::chars_format::hex;
  size_t end = skipDigits(0, isHex);
  if (end < text.size() && text[end] == '.')
    end = skipDigits(end + 1, isHex);
  if (end + 1 >= text.size() || (text[end] | 32) != (isHex ? 'p' : 'e'))
    return isHex ? 0 : end;
  const size_t exponent = end + 1 + (text[end + 1] == '+' || text[end + 1] == '-');
  return skipDigits(exponent, false) > exponent ? skipDigits(exponent, false) : end;
}

std::optional<NumberLiteral> readReal(std::string_view text, std::chars_format format, SourceLoc loc,
                                      Diagnostics& diagnostics) {
  const std::string_view digits = text.substr(0, lengthOfReal(text, format));
  const std::string_view suffix = text = text.substr(digits.size());
  const bool isInfinite = takePrefix(text, "#inf");
  NumberLiteral number{.isFloat = true, .floatSuffix = takeFloatSuffix(text)};
  if (!text.empty() || digits.find_first_not_of('.') == std::string_view::npos) {
    diagnostics.error(loc, "a floating-point number cannot end in '{}'", suffix);
    return std::nullopt;
  }
  if (isInfinite)
    number.real = std::numeric_limits<double>::infinity();
  else if (number.floatSuffix == FloatSuffix::Float)
    number.real = roundLiteral<float>(digits, format, loc, diagnostics);
  else
    number.real = roundLiteral<double>(digits, format, loc, diagnostics);
  return number;
}

/// Decodes the escape whose backslash has been removed. A malformed one is no byte.
u32 takeEscape(std::string_view& text) {
  u32 code = ~0U;
  if (text.starts_with('x')) {
    text.remove_prefix(1);
    takeNumber(text, code, 16);
    return code;
  }
  const char* octalEnd = from_chars(text.data(), text.data() + std::min<size_t>(text.size(), 3), code, 8).ptr;
  if (octalEnd != text.data()) {
    text.remove_prefix(octalEnd - text.data());
    return code;
  }
  const char letter = text.front();
  text.remove_prefix(1);
  const size_t index = std::string_view("abfnrtv").find(letter);
  return static_cast<u8>(index == std::string_view::npos ? letter : "\a\b\f\n\r\t\v"[index]);
}

} // namespace

std::optional<NumberLiteral> readNumber(std::string_view spelling, SourceLoc loc, Diagnostics& diagnostics) {
  const bool isHex = takePrefix(spelling, "0x");
  if (!isHex && takePrefix(spelling, "0b"))
    return readInteger(spelling, 2, loc, diagnostics);
  const char exponent = isHex ? 'p' : 'e';
  if (std::any_of(spelling.begin(), spelling.end(), [exponent](char c) { return c == '.' || (c | 32) == exponent; }))
    return readReal(spelling, isHex ? std::chars_format::hex : std::chars_format::general, loc, diagnostics);
  return readInteger(spelling, isHex ? 16 : spelling[0] == '0' ? 8 : 10, loc, diagnostics);
}

bool appendUnquoted(std::string& out, std::string_view spelling) {
  bool isValid = true;
  for (std::string_view text = spelling.substr(1, spelling.size() - 2); !text.empty();) {
    const char c = text.front();
    text.remove_prefix(1);
    const u32 code = c == '\\' && !text.empty() ? takeEscape(text) : static_cast<u8>(c);
    isValid &= code <= 0xFF;
    out += static_cast<char>(code);
  }
  return isValid;
}

void appendEscaped(std::string& out, std::string_view text) {
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n')
      out += '\\';
    out += c == '\n' ? 'n' : c;
  }
}

u64 readCharacter(std::string_view spelling, SourceLoc loc, Diagnostics& diagnostics) {
  std::string text;
  appendUnquoted(text, spelling);
  if (text.size() != 1)
    diagnostics.error(loc, "a character literal must hold exactly one ASCII character");
  return static_cast<u8>(text[0]);
}

} // namespace dxilc::preprocess
