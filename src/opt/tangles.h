#pragma once

// DXIL has only a graph of blocks, in which a driver must find the nesting again. dxil-spirv makes invalid SPIR-V of
// some graphs in which a jump passes over the place where other paths join, as `goto` would.

#include "base/small_vector.h"
#include "opt/structure.h"

namespace dxilc::opt {

/// A loop, or a region at whose end paths join, that a jump leaves for somewhere else.
struct Tangle {
  u32 region;
  /// One of the jumps out of it for each place that they go to.
  SmallVector<u32, 2> jumps;
};

/// In the order of their regions. None, if sealing them would make the body several times larger.
std::vector<Tangle> findTangles(const Body& body, const Structure& structure);

/// Numbers the places that jumps go to: the start and the end of each region.
inline u32 placeOf(const Structure& structure, const Inst& jump) {
  return 2 * structure.targetOf(jump) + (jump.op == Op::Continue ? 1 : 0);
}

inline bool isJump(const Inst& inst) { return inst.op >= Op::Exit && inst.op <= Op::Return; }

} // namespace dxilc::opt
