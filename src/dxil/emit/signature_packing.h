#pragma once

#include "ops/semantics.h"

#include <span>

namespace dxilc::emit {

enum class Packing : u8 {
  /// An element's place depends only on those before it.
  PrefixStable,
  Optimized
};

/// Gives each element that takes a register its row and column, just as DXC does, since stages are compiled apart and
/// must meet. Returns the first element that did not fit, or null.
const ops::SignatureElement* packSignature(std::span<ops::SignatureElement> elements, Stage stage,
                                           ops::SignatureKind kind, const Target& target, Packing packing);

} // namespace dxilc::emit
