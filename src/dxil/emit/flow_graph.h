#pragma once

#include "ir/function.h"

#include <vector>

namespace dxilc::emit {

/// No segment, edge or loop.
inline constexpr u32 absent = ~0U;

struct Edge {
  u32 from, to;
  /// In FlowGraph::values, one for each phi of `to`.
  u32 firstValue;
  /// The constant of a switch's case.
  ir::Value label;
  u32 nextIncoming = absent;
};

/// A run of instructions with no control flow inside it.
struct Segment {
  enum Ending : u8 {
    Jump,
    /// The edges are those of the If or Switch at `end`.
    Branch,
    /// Always takes its first edge. The second only keeps it inside a loop.
    GuardedJump,
    /// Of its phi, if it has one.
    Return,
    Unreachable
  };

  u32 begin = 0, end = 0;
  /// The values that it starts with: Params, Results, or ones numbered after the body's instructions.
  u32 firstPhi = 0, phiCount = 0;
  u32 firstEdge = 0, edgeCount = 0;
  u32 firstIncoming = absent, incomingCount = 0;
  /// The first segment of its basic block, and the one after it there.
  u32 head = absent, next = absent;
  Ending ending = Jump;
  bool isLoopHeader = false;
  /// It branches back to the start of a [loop].
  bool forbidsUnrolling = false;
};

/// A body's regions as basic blocks. Each loop has one back edge, a block before it and one after it, and the function
/// has at most one return. No other block is empty, unless a phi needs it.
struct FlowGraph {
  std::vector<Segment> segments;
  std::vector<Edge> edges;
  /// An empty one is undef.
  std::vector<ir::Value> values;
  /// Of the phis that are numbered after the body's instructions.
  std::vector<ir::Type> extraPhiTypes;
  /// The first segment of each block. Only back edges go to an earlier one.
  std::vector<u32> blocks;
  bool hasGuardedJumps = false;

  std::span<const Edge> edgesOf(const Segment& segment) const {
    return std::span(edges).subspan(segment.firstEdge, segment.edgeCount);
  }
};

/// With `keepsEmptyBlocks`, each arm and each join stays a block, where a debugger can stop.
FlowGraph flatten(const ir::Function& function, bool keepsEmptyBlocks);

} // namespace dxilc::emit
