#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace dxilc {

/// Only ASCII letters have a case.
constexpr char toLowerCase(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr bool equalsIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return toLowerCase(x) == toLowerCase(y); });
}

constexpr bool isControl(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }

/// With a space for each control character, so that text from a file neither starts a line nor steers a terminal.
inline std::string printable(std::string text) {
  std::ranges::replace_if(text, isControl, ' ');
  return text;
}

/// Whether the word is one of the choices, which are apart by spaces.
constexpr bool isAmong(std::string_view word, std::string_view choices) {
  for (size_t start = 0; start < choices.size();) {
    const size_t end = std::min(choices.find(' ', start), choices.size());
    if (word == choices.substr(start, end - start))
      return true;
    start = end + 1;
  }
  return false;
}

} // namespace dxilc
