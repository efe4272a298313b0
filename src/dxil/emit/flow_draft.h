#pragma once

#include "dxil/emit/flow_graph.h"

namespace dxilc::emit {

struct DraftLoop {
  /// Every Continue goes to the latch, which alone goes back to the header.
  u32 header, latch, exit;
  /// The loop around it.
  u32 parent;
  ir::Hint hint;
  /// False if it has no Continue.
  bool repeats = false;
  bool hasWaveOp = false;
};

struct SegmentFacts {
  /// The innermost loop that holds it.
  u32 loop = absent;
  /// In FlowDraft::order.
  u32 position = 0;
  bool hasCode = false;
  bool hasWaveOp = false;
  bool indexesResource = false;
};

/// A flow graph with a segment for each arm and each region's end, before needless ones are removed.
struct FlowDraft : FlowGraph {
  /// One for each segment.
  std::vector<SegmentFacts> facts;
  /// The segments in the order of the body.
  std::vector<u32> order;
  std::vector<DraftLoop> loops;
};

FlowDraft draftFlow(const ir::Function& function);

/// In a graph, code that can only go on to leave a loop is outside it, where lanes from different iterations may run
/// together. If that would change a wave operation, or the uniformity of a resource index, this gives the code a
/// way back into the loop that is never taken.
void guardLoopExits(FlowDraft& draft);

} // namespace dxilc::emit
