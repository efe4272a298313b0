#pragma once

#include <algorithm>
#include <string_view>

namespace dxilc {

/// Only ASCII letters have a case.
constexpr char toLowerCase(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr bool equalsIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return toLowerCase(x) == toLowerCase(y); });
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
