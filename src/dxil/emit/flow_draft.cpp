#include "dxil/emit/flow_draft.h"

#include <algorithm>

namespace dxilc::emit {
namespace {

using ir::Op;

class Drafter {
public:
  explicit Drafter(const ir::Function& function) : function_(function), body_(function.body) {}

  FlowDraft run() {
    enter(addSegment(), 0);
    return_ = addSegment();
    draft_.segments[return_].ending = Segment::Return;
    if (function_.returnType != ir::Scalar::Void)
      addExtraPhi(return_, function_.returnType);
    for (u32 at = 0; at < body_.size(); ++at) {
      const ir::Inst& inst = body_.insts[at];
      if (inst.op < Op::Block)
        noteCode(inst);
      else
        visitControl(at, inst);
    }
    enter(return_, 0);
    return std::move(draft_);
  }

private:
  struct OpenRegion {
    u32 opener;
    /// The segment that follows its End.
    u32 after;
    /// Of a Loop.
    u32 loop;
    /// Of an If or Switch: the segment that branches, and where its edges start in `openEdges_`.
    u32 brancher, firstOpenEdge;
  };

  u32 addSegment() {
    draft_.segments.emplace_back();
    draft_.facts.emplace_back();
    return static_cast<u32>(draft_.segments.size() - 1);
  }

  void addExtraPhi(u32 segment, ir::Type type) {
    if (draft_.segments[segment].phiCount++ == 0)
      draft_.segments[segment].firstPhi = body_.size() + static_cast<u32>(draft_.extraPhiTypes.size());
    draft_.extraPhiTypes.push_back(type);
  }

  void enter(u32 segment, u32 begin) {
    current_ = segment;
    draft_.segments[segment].begin = draft_.segments[segment].end = begin;
    draft_.facts[segment].loop = loop_;
    draft_.facts[segment].position = static_cast<u32>(draft_.order.size());
    draft_.order.push_back(segment);
  }

  /// Enters a segment whose phis are the instructions of one kind that follow `marker`.
  void enterWithPhis(u32 segment, u32 marker, Op phiKind) {
    u32 end = marker + 1;
    while (end < body_.size() && body_.insts[end].op == phiKind)
      ++end;
    draft_.segments[segment].firstPhi = marker + 1;
    draft_.segments[segment].phiCount = end - marker - 1;
    enter(segment, end);
  }

  void leave(u32 at, Segment::Ending ending) {
    draft_.segments[current_].end = at;
    draft_.segments[current_].ending = ending;
  }

  void jump(u32 at, u32 target, ir::Values values) {
    leave(at, Segment::Jump);
    draft_.segments[current_].firstEdge = static_cast<u32>(draft_.edges.size());
    draft_.segments[current_].edgeCount = 1;
    draft_.edges.push_back({current_, target, static_cast<u32>(draft_.values.size())});
    draft_.values.insert(draft_.values.end(), values.begin(), values.end());
  }

  void noteCode(const ir::Inst& inst) {
    SegmentFacts& facts = draft_.facts[current_];
    facts.hasCode |= inst.op != Op::Declare;
    if (loop_ == absent || !isDxil(inst.op))
      return;
    if ((effectsOf(inst.op) & (ops::Convergent | ops::Writes)) == ops::Convergent)
      facts.hasWaveOp = draft_.loops[loop_].hasWaveOp = true;
    for (const ir::Value operand : body_.operandsOf(inst).first(std::min<u32>(inst.operandCount, 2)))
      facts.indexesResource |=
          operand.isInst() && body_[operand].op == Op::Handle && body_.operand(body_[operand], 1).isInst();
  }

  const OpenRegion& regionOf(const ir::Inst& inst) const {
    return *std::ranges::lower_bound(open_, inst.immediate, {}, &OpenRegion::opener);
  }

  void visitControl(u32 at, const ir::Inst& inst) {
    switch (inst.op) {
    case Op::Block:
    case Op::Loop:
    case Op::If:
    case Op::Switch: return open(at, inst);
    case Op::Else:
    case Op::Case: return beginArm(at, body_.operandsOf(inst));
    case Op::End: return close(at);
    case Op::Exit: return jump(at, regionOf(inst).after, body_.operandsOf(inst));
    case Op::Continue:
      draft_.loops[regionOf(inst).loop].repeats = true;
      return jump(at, draft_.loops[regionOf(inst).loop].latch, body_.operandsOf(inst));
    case Op::Return: return jump(at, return_, body_.operandsOf(inst));
    case Op::Unreachable: return visitUnreachable(at);
    default: return;
    }
  }

  /// DXIL allows `unreachable` only after an operation that does not return.
  void visitUnreachable(u32 at) {
    const Op previous = body_.insts[at ? at - 1 : 0].op;
    if (isDxil(previous) && ops::info(opcodeOf(previous)).attribute == ops::Attribute::NoReturn)
      return leave(at, Segment::Unreachable);
    const ir::Value undefined;
    jump(at, return_, {&undefined, draft_.segments[return_].phiCount});
  }

  void open(u32 at, const ir::Inst& inst) {
    open_.push_back({at, addSegment(), absent, current_, static_cast<u32>(openEdges_.size())});
    if (inst.op == Op::Loop)
      return openLoop(at, inst);
    if (inst.op != Op::Block)
      leave(at, Segment::Branch);
    if (inst.op == Op::If)
      beginArm(at, {});
  }

  void openLoop(u32 at, const ir::Inst& inst) {
    const DraftLoop loop{addSegment(), addSegment(), open_.back().after, loop_, inst.hint()};
    loop_ = open_.back().loop = static_cast<u32>(draft_.loops.size());
    draft_.loops.push_back(loop);
    for (u32 i = 0; i < inst.operandCount; ++i)
      addExtraPhi(loop.latch, body_.insts[at + 1 + i].type);
    jump(at, loop.header, body_.operandsOf(inst));
    enterWithPhis(loop.header, at, Op::Param);
  }

  void beginArm(u32 at, ir::Values labels) {
    enter(addSegment(), at + 1);
    if (labels.empty())
      openEdges_.push_back({open_.back().brancher, current_, 0});
    for (const ir::Value label : labels)
      openEdges_.push_back({open_.back().brancher, current_, 0, label});
  }

  void close(u32 at) {
    const OpenRegion region = open_.back();
    open_.pop_back();
    if (region.loop != absent)
      closeLoop(draft_.loops[region.loop], at);
    if (openEdges_.size() > region.firstOpenEdge) {
      draft_.segments[region.brancher].firstEdge = static_cast<u32>(draft_.edges.size());
      draft_.segments[region.brancher].edgeCount = static_cast<u32>(openEdges_.size()) - region.firstOpenEdge;
      draft_.edges.insert(draft_.edges.end(), openEdges_.begin() + region.firstOpenEdge, openEdges_.end());
      openEdges_.resize(region.firstOpenEdge);
    }
    enterWithPhis(region.after, at, Op::Result);
  }

  void closeLoop(const DraftLoop& loop, u32 at) {
    enter(loop.latch, at);
    jump(at, loop.header, {});
    const Segment& latch = draft_.segments[loop.latch];
    for (u32 i = 0; i < latch.phiCount; ++i)
      draft_.values.push_back(ir::Value::ofInst(latch.firstPhi + i));
    draft_.segments[loop.header].isLoopHeader = loop.repeats;
    loop_ = loop.parent;
    if (loop_ != absent)
      draft_.loops[loop_].hasWaveOp |= loop.hasWaveOp;
  }

  const ir::Function& function_;
  const ir::Body& body_;
  FlowDraft draft_;
  std::vector<OpenRegion> open_;
  std::vector<Edge> openEdges_;
  u32 current_ = absent, return_ = absent, loop_ = absent;
};

class ExitGuard {
public:
  explicit ExitGuard(FlowDraft& draft) : draft_(draft), exitAhead_(draft.segments.size(), absent) {}

  void run() {
    for (size_t position = draft_.order.size(); position-- > 0;) {
      const u32 segment = draft_.order[position];
      u32 loop = draft_.facts[segment].loop;
      while (loop != absent && !draft_.loops[loop].repeats)
        loop = draft_.loops[loop].parent;
      if (loop != absent && draft_.loops[loop].hasWaveOp && segment != draft_.loops[loop].latch)
        visit(segment, draft_.loops[loop]);
    }
  }

private:
  void visit(u32 segment, const DraftLoop& loop) {
    bool mustStayInside = draft_.facts[segment].hasWaveOp || draft_.facts[segment].indexesResource;
    u32 exit = absent;
    for (const Edge& edge : draft_.edgesOf(draft_.segments[segment])) {
      const SegmentFacts& target = draft_.facts[edge.to];
      if (target.position > draft_.facts[loop.latch].position) {
        exit = segment;
      } else if (draft_.segments[edge.to].isLoopHeader) {
        mustStayInside |= draft_.loops[target.loop].hasWaveOp;
        exit = exitAhead_[draft_.loops[target.loop].exit];
      } else {
        exit = exitAhead_[edge.to];
      }
      if (exit == absent)
        return;
    }
    if (!mustStayInside)
      exitAhead_[segment] = exit;
    else if (exit != absent && draft_.segments[exit].ending == Segment::Jump)
      guard(exit, loop.latch);
  }

  void guard(u32 exit, u32 latch) {
    Segment& segment = draft_.segments[exit];
    const Edge leaving = draft_.edges[segment.firstEdge];
    segment.ending = Segment::GuardedJump;
    segment.firstEdge = static_cast<u32>(draft_.edges.size());
    segment.edgeCount = 2;
    draft_.edges.insert(draft_.edges.end(), {leaving, {exit, latch, static_cast<u32>(draft_.values.size())}});
    draft_.values.resize(draft_.values.size() + draft_.segments[latch].phiCount);
    draft_.hasGuardedJumps = true;
  }

  FlowDraft& draft_;
  /// For a segment that cannot reach its loop's latch: one that it reaches and that leaves the loop.
  std::vector<u32> exitAhead_;
};

} // namespace

FlowDraft draftFlow(const ir::Function& function) { return Drafter(function).run(); }

void guardLoopExits(FlowDraft& draft) {
  if (std::ranges::any_of(draft.loops, &DraftLoop::hasWaveOp))
    ExitGuard(draft).run();
}

} // namespace dxilc::emit
