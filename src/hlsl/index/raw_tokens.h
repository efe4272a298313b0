#pragma once

// The tokens of one file's text, with no directive obeyed and no macro expanded.

#include "hlsl/preprocess/token.h"

#include <string>

namespace dxilc::index {

using preprocess::TokenKind;

struct RawToken {
  TokenKind kind;
  /// Counts from 1 at a directive's `#`, and is 0 outside directives.
  u32 placeInDirective;
  u32 offset;
  std::string_view text;

  bool is(TokenKind other) const { return kind == other; }
};

std::vector<RawToken> lexRaw(const std::string& text);

/// Whether the token at `at` is in a #define that has a parameter of its name.
bool isMacroParameter(const std::vector<RawToken>& tokens, size_t at);

constexpr bool isWordCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

} // namespace dxilc::index
