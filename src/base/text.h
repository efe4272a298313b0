#pragma once

#include <algorithm>
#include <string_view>

namespace dxilc {

/// Only ASCII letters have a case.
constexpr bool equalsIgnoringCase(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

} // namespace dxilc
