#pragma once

#include "hlsl/lower/core/context.h"

#include <vector>

namespace dxilc::lower::d3d {

/// A shader or another function that a library offers. One function may be exported under several names.
struct Export {
  const sema::Function* function;
  /// Not mangled.
  std::string_view name;
};

/// What the source and the options ask for, in the source's order. Patch constant functions are left to their hull
/// shaders.
std::vector<Export> chooseExports(const Unit& unit);

} // namespace dxilc::lower::d3d
