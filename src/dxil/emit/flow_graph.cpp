#include "dxil/emit/flow_graph.h"

#include "dxil/emit/flow_draft.h"

#include <algorithm>
#include <utility>

namespace dxilc::emit {
namespace {

bool isReached(const FlowDraft& draft, u32 segment) {
  return segment == draft.order.front() || draft.segments[segment].incomingCount;
}

void linkIncomingEdges(FlowDraft& draft) {
  for (Segment& segment : draft.segments) {
    segment.firstIncoming = absent;
    segment.incomingCount = 0;
  }
  for (const u32 index : draft.order) {
    if (!isReached(draft, index))
      continue;
    const Segment& segment = draft.segments[index];
    for (u32 edge = segment.firstEdge; edge < segment.firstEdge + segment.edgeCount; ++edge) {
      Segment& target = draft.segments[draft.edges[edge].to];
      draft.edges[edge].nextIncoming = std::exchange(target.firstIncoming, edge);
      ++target.incomingCount;
    }
  }
}

/// Makes edges go past the segments that hold only a jump. It works backwards, so that each edge takes one step.
class JumpThreader {
public:
  JumpThreader(FlowDraft& draft, const ir::Body& body) : draft_(draft), body_(body), states_(draft.segments.size()) {}

  void run() {
    for (size_t position = draft_.order.size(); position-- > 0;) {
      const u32 index = draft_.order[position];
      if (!isReached(draft_, index))
        continue;
      const Segment& segment = draft_.segments[index];
      for (u32 edge = segment.firstEdge; edge < segment.firstEdge + segment.edgeCount; ++edge)
        thread(draft_.edges[edge]);
      states_[index].canBeSkipped = canBeSkipped(index);
    }
  }

private:
  struct State {
    bool canBeSkipped = false;
    /// The last edge that was threaded to it.
    const Edge* lastIncoming = nullptr;
  };

  bool followsLoop(u32 index) const {
    const u32 position = draft_.facts[index].position;
    const u32 loop = position ? draft_.facts[draft_.order[position - 1]].loop : absent;
    return loop != absent && draft_.loops[loop].exit == index && draft_.loops[loop].repeats;
  }

  /// A target with no other predecessor is joined to the segment instead, and may use its phis.
  bool canBeSkipped(u32 index) const {
    const Segment& segment = draft_.segments[index];
    if (draft_.facts[index].hasCode || segment.ending != Segment::Jump || segment.isLoopHeader || followsLoop(index))
      return false;
    const u32 target = draft_.edges[segment.firstEdge].to;
    if (draft_.segments[target].isLoopHeader)
      return segment.incomingCount == 1 && draft_.facts[index].loop == draft_.facts[target].loop;
    return draft_.segments[target].incomingCount > 1;
  }

  void thread(Edge& edge) {
    if (states_[edge.to].canBeSkipped) {
      const Segment& skipped = draft_.segments[edge.to];
      Edge onward = draft_.edges[skipped.firstEdge];
      if (skipped.phiCount)
        onward.firstValue = valuesWithoutPhis(onward, skipped, edge.firstValue);
      if (!mayGoStraightTo(edge.from, onward))
        return;
      edge.to = onward.to;
      edge.firstValue = onward.firstValue;
    }
    states_[edge.to].lastIncoming = &edge;
  }

  /// A phi has one value for each block, however many of the block's edges lead to it.
  bool mayGoStraightTo(u32 from, const Edge& onward) const {
    const Segment &source = draft_.segments[from], &target = draft_.segments[onward.to];
    if (target.isLoopHeader && source.ending == Segment::Branch && body_.insts[source.end].op == ir::Op::Switch)
      return false;
    const Edge* sibling = states_[onward.to].lastIncoming;
    const ir::Value* values = draft_.values.data();
    return !sibling || sibling->from != from ||
           std::equal(values + onward.firstValue, values + onward.firstValue + target.phiCount,
                      values + sibling->firstValue);
  }

  u32 valuesWithoutPhis(const Edge& onward, const Segment& skipped, u32 firstIncomingValue) {
    const auto first = static_cast<u32>(draft_.values.size());
    for (u32 i = 0; i < draft_.segments[onward.to].phiCount; ++i) {
      const ir::Value value = draft_.values[onward.firstValue + i];
      const u32 phi = value.index() - skipped.firstPhi;
      draft_.values.push_back(value.isInst() && phi < skipped.phiCount ? draft_.values[firstIncomingValue + phi]
                                                                       : value);
    }
    return first;
  }

  FlowDraft& draft_;
  const ir::Body& body_;
  std::vector<State> states_;
};

/// Joins each segment to a lone predecessor that jumps to it. A block lies where its last segment did, which keeps
/// the code after a loop's only exit out of the loop's own blocks.
void formBlocks(FlowDraft& draft) {
  for (const u32 index : draft.order) {
    if (!isReached(draft, index))
      continue;
    Segment& segment = draft.segments[index];
    if (segment.head == absent)
      segment.head = index;
    const u32 target = segment.ending == Segment::Jump ? draft.edges[segment.firstEdge].to : absent;
    if (target != absent && draft.segments[target].incomingCount == 1) {
      segment.next = target;
      draft.segments[target].head = segment.head;
    } else {
      draft.blocks.push_back(segment.head);
    }
  }
}

void keepEmptyBlocks(FlowDraft& draft) {
  for (SegmentFacts& facts : draft.facts)
    facts.hasCode = true;
  for (const DraftLoop& loop : draft.loops)
    draft.facts[loop.latch].hasCode = false;
}

void placeLoopHints(FlowDraft& draft) {
  for (const DraftLoop& loop : draft.loops) {
    if (loop.repeats && loop.hint == ir::Hint::NoUnroll)
      draft.segments[draft.edges[draft.segments[loop.header].firstIncoming].from].forbidsUnrolling = true;
  }
}

} // namespace

FlowGraph flatten(const ir::Function& function, bool keepsEmptyBlocks) {
  FlowDraft draft = draftFlow(function);
  if (keepsEmptyBlocks)
    keepEmptyBlocks(draft);
  guardLoopExits(draft);
  linkIncomingEdges(draft);
  JumpThreader(draft, function.body).run();
  linkIncomingEdges(draft);
  formBlocks(draft);
  placeLoopHints(draft);
  return std::move(static_cast<FlowGraph&>(draft));
}

} // namespace dxilc::emit
