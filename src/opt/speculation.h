#pragma once

#include "opt/structure.h"

namespace dxilc::opt {

/// Tells whether the If at `opener` is worth replacing by selects. All its paths must be cheap, be safe to run when
/// not chosen, and end in the same jump: to its own End, or, with the code that follows it, out of an outer region.
/// Gives one of those jumps, or `none`.
u32 findFlattenedJump(const Module& module, const Body& body, const Structure& structure, u32 opener);

} // namespace dxilc::opt
