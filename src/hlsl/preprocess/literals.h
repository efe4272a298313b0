#pragma once

// The values of number, character and string tokens.

#include "base/diagnostics.h"
#include "hlsl/preprocess/token.h"

namespace dxilc::preprocess {

struct NumberLiteral {
  bool isFloat = false;

  u64 integer = 0;
  bool isDecimal = true;
  bool hasUnsignedSuffix = false;
  u8 longSuffixes = 0;

  double real = 0;
  FloatSuffix floatSuffix = FloatSuffix::None;
};

/// Reports a malformed number, and then returns nothing.
std::optional<NumberLiteral> readNumber(std::string_view spelling, SourceLoc loc, Diagnostics& diagnostics);

/// Appends the characters between the quotes of a string or character token, with escapes decoded. Returns whether each
/// escape names a byte.
bool appendUnquoted(std::string& out, std::string_view spelling);

/// Appends the text with a backslash before each quote and backslash.
void appendEscaped(std::string& out, std::string_view text);

/// Reports a literal that does not hold exactly one character.
u64 readCharacter(std::string_view spelling, SourceLoc loc, Diagnostics& diagnostics);

} // namespace dxilc::preprocess
