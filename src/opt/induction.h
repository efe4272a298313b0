#pragma once

#include "base/small_vector.h"
#include "opt/knowledge.h"

namespace dxilc::opt {

/// What the counters of a loop tell about it. A counter is a Param that each iteration changes by one constant.
struct Induction {
  /// For each Param.
  SmallVector<Bounds> bounds;
  /// An Exit that is taken at the latest after `mostContinues` whole iterations, or `none`.
  u32 finalExit = none;
  u64 mostContinues = ~u64{0};
};

/// `map` gives the values that the instructions before the loop have now, and `initial` those of its Params.
Induction findInduction(const Module& module, const Body& body, const Structure& structure, u32 loop, Values map,
                        Values initial, Knowledge& knowledge);

} // namespace dxilc::opt
