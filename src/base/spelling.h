#pragma once

#include "base/format.h"

#include <span>
#include <string_view>

namespace dxilc {

/// The first of the candidates that are nearest to a misspelt name, or nothing if none is near.
std::string_view closestSpelling(std::string_view name, std::span<const std::string_view> candidates,
                                 size_t mostEdits = ~size_t{0});
/// "; did you mean 'x'?", or nothing if `name` is empty.
std::string didYouMean(std::string_view name);

} // namespace dxilc
