#pragma once

#include "fuzz/targets/targets.h"

#include <optional>

namespace dxilc::fuzz::compile_target {

/// Where in the input its first error is, if it has one with a place.
std::optional<size_t> offsetOfError(Input input);

} // namespace dxilc::fuzz::compile_target
