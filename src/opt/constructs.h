// SPIR-V lets a jump leave only the innermost loop, or the innermost switch within that loop. This says which of its
// constructs each region becomes, and so which jumps need a flag.
#pragma once

#include "opt/tangles.h"

namespace dxilc::opt {

enum class Construct : u8 {
  /// An If that only its own arms exit.
  Selection,
  Loop,
  /// A Switch, or a Block or an If within a switch that has only a default.
  Breakable,
  /// The Block whose end is the continue target of the loop around it.
  LoopBody,
  /// A Block that nothing exits early.
  Sequence,
  /// A Block that a Return follows, so that its exits can return.
  Last
};

/// By region.
std::vector<Construct> chooseConstructs(const Body& body, const Structure& structure);

/// The regions that some jump cannot leave in one step. Nothing, if their flags would swamp the body.
std::optional<std::vector<Tangle>> findMultiLevelJumps(const Body& body, const Structure& structure);

} // namespace dxilc::opt
