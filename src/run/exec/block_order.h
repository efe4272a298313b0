#pragma once

#include "dxil/module/function.h"

namespace dxilc::exec {

/// A block, or the end of the loop that it heads.
struct Position {
  u32 block;
  bool isLoopHeader;
  bool isLoopEnd;
};

/// Orders the reachable blocks topologically, with each natural loop contiguous and followed by its end.
std::vector<Position> orderBlocks(const dxil::Function& function);

} // namespace dxilc::exec
