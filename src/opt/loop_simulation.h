#pragma once

#include "opt/structure.h"

namespace dxilc::opt {

/// Iterations whose code folds away take time too, so each counts the whole loop.
inline constexpr u32 mostUnrollingSteps = 1U << 24;

/// Runs a loop on what is constant in it, and tells whether it must end within a cost of `budget` and the limit
/// above. Each instruction that is reached costs about what it would add to the unrolled code, and each carried value
/// 1. `map` gives the values that the instructions before the loop have now, and `initial` those of its Params.
bool endsWithin(const Module& module, const Body& body, const Structure& structure, u32 loop, Values map,
                Values initial, u64 budget);

} // namespace dxilc::opt
