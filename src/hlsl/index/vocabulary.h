#pragma once

// The words of the language that no declaration supplies.

#include "hlsl/sema/types.h"

namespace dxilc::index {

using Words = std::vector<std::string>;

/// With the modifiers.
Words keywordNames();
Words directiveNames();
/// What may follow the colon of a declarator.
Words semanticNames();
/// Those of `vk` alone, without that qualifier, or else all.
Words attributeNames(bool isAfterVk);
/// The usual swizzles of a numeric type, and then all others that go on from `typed`.
Words swizzleNames(const sema::Type* type, std::string_view typed);

} // namespace dxilc::index
