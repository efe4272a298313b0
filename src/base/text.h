#pragma once

#include <algorithm>
#include <string_view>

namespace dxilc {

/// Only ASCII letters have a case.
constexpr char toLowerCase(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr bool equalsIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return toLowerCase(x) == toLowerCase(y); });
}

} // namespace dxilc
