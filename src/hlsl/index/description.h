#pragma once

// What a name means, as HLSL.

#include "hlsl/index/analysis.h"
#include "hlsl/index/meaning.h"

namespace dxilc::index {

struct Signature {
  std::string text;
  /// Where each parameter begins and ends in the text.
  std::vector<std::pair<u32, u32>> parameters;
  /// What the letters of a built-in stand for. May be empty.
  std::string remark;
};

/// One for each overload of a function, or for a macro that has parameters.
std::vector<Signature> signaturesOf(const Analysis& analysis, const Meaning& meaning);

/// A declaration with no body and no initialiser. A built-in function has a line for each overload.
std::string describe(const Analysis& analysis, const Meaning& meaning);

/// As in `3` or `float2(0.5, 1)`.
std::string describeValue(const sema::Type* type, std::span<const sema::Number> components);

/// The `//` comments on the lines above the declaration, or else at the end of its line, without their slashes.
std::string commentOn(const Analysis& analysis, const Meaning& meaning);

} // namespace dxilc::index
