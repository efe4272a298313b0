#pragma once

#include "opt/structure.h"

namespace dxilc::opt {

/// Whether a condition holds when the Params or Results from `firstPhi` on have the `given` values, if constants tell.
std::optional<bool> outcomeOf(const Module& module, const Body& body, Value condition, u32 firstPhi, Values given);

} // namespace dxilc::opt
