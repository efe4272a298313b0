#include "opt/passes.h"
#include "opt/splicer.h"

#include <algorithm>
#include <array>

namespace dxilc::opt {
namespace {

/// Plans the moves, one If at a time. A run is the straight code just before an If.
class SinkPlanner {
public:
  struct Move {
    /// The instruction that the moved one will come before.
    u32 destination;
    u32 instruction;
  };

  SinkPlanner(const Body& body, const Structure& structure)
      : body_(body), structure_(structure), nodes_(body.size()), feedsOtherLanes_(findWhatFeedsOtherLanes(body)) {
    noteUses();
    for (u32 id = 1; id < structure.regionCount(); ++id)
      if (body.insts[structure.region(id).opener].op == Op::If)
        planRunBefore(structure.region(id), id);
    std::ranges::stable_sort(moves_, {}, &Move::destination);
  }

  const std::vector<Move>& moves() const { return moves_; }

private:
  /// The first two are the arms of the If, and the third is the code after one that only guards it.
  enum Place : u8 { FirstArm, SecondArm, After, Stays, Unused };

  struct Node {
    /// Of the uses past the instruction's own run.
    u32 firstLaterUse = none;
    /// Where its users in the run go.
    Place place = Unused;
    bool isCounted = false;
  };

  struct Span {
    u32 begin = 0, end = 0;
  };

  void noteUses() {
    u32 runStart = 0;
    for (u32 at = 0; at < body_.size(); ++at) {
      runStart = body_.insts[at].op >= Op::Block ? at : runStart;
      for (const Value operand : body_.operandsOf(body_.insts[at]))
        if (operand.isInst() && operand.index() < runStart)
          nodes_[operand.index()].firstLaterUse = std::min(nodes_[operand.index()].firstLaterUse, at);
    }
  }

  std::array<Span, 3> spansOf(const Structure::RegionInfo& branch, u32 id) const {
    const auto onlyFallsOut = [&](u32 marker) { return marker + 1 == branch.firstExit; };
    const bool isGuard = branch.exitCount == 1 && (onlyFallsOut(branch.opener) || onlyFallsOut(branch.firstMarker));
    return {Span{branch.opener + 1, branch.firstMarker}, Span{branch.firstMarker + 1, branch.end},
            isGuard ? Span{structure_.after(id), structure_.endOfArm(branch.opener)} : Span{}};
  }

  static bool isMovable(const Inst& inst, bool isWrittenLater) {
    const u32 effects = effectsOf(inst.op) & ~ops::Commutative;
    return effects == 0 || inst.op == Op::CBufferLoadLegacy || inst.op == Op::GetDimensions ||
           (!isWrittenLater && (effects == ops::ReadsResource || inst.op == Op::Load));
  }

  static Place joined(Place a, Place b) { return a == Unused || a == b ? b : Stays; }

  void planRunBefore(const Structure::RegionInfo& branch, u32 id) {
    const std::array<Span, 3> spans = spansOf(branch, id);
    bool isWrittenLater = false;
    u32 at = branch.opener;
    for (; at > 0 && body_.insts[at - 1].op < Op::Block; --at) {
      const Inst& inst = body_.insts[at - 1];
      Node& node = nodes_[at - 1];
      if (node.firstLaterUse != none) {
        const auto holdsUses = [&](Span span) {
          return span.begin <= node.firstLaterUse && structure_.lastUse(at - 1) < span.end;
        };
        node.place = joined(node.place, static_cast<Place>(std::ranges::find_if(spans, holdsUses) - spans.begin()));
      }
      if (node.place == Unused || feedsOtherLanes_[at - 1] || !isMovable(inst, isWrittenLater))
        node.place = Stays;
      isWrittenLater |= ordersMemory(inst.op);
      for (const Value operand : body_.operandsOf(inst))
        if (operand.isInst())
          nodes_[operand.index()].place = joined(nodes_[operand.index()].place, node.place);
    }
    for (const Place place : {FirstArm, SecondArm, After})
      if (isWorthMoving({at, branch.opener}, place, spans[place]))
        for (u32 moved = at; moved < branch.opener; ++moved)
          if (nodes_[moved].place == place)
            moves_.push_back({spans[place].begin, moved});
  }

  /// No more values may be live at the branch afterwards, and a bare jump becomes a block only for several
  /// instructions.
  bool isWorthMoving(Span run, Place place, Span destination) {
    int count = 0, gainedValues = 0;
    for (u32 at = run.begin; at < run.end; ++at) {
      if (nodes_[at].place != place)
        continue;
      count += body_.insts[at].op != Op::Extract;
      gainedValues -= nodes_[at].firstLaterUse != none;
      for (const Value operand : body_.operandsOf(body_.insts[at])) {
        const u32 index = operand.index();
        if (!operand.isInst() || (index >= run.begin && nodes_[index].place == place) ||
            body_[operand].op == Op::Handle)
          continue;
        const bool diesInRun = structure_.lastUse(index) < run.end;
        gainedValues +=
            diesInRun && (!std::exchange(nodes_[index].isCounted, true) || body_[operand].type == Scalar::Tuple);
      }
    }
    return count >= (isTerminator(body_.insts[destination.begin].op) ? 4 : 1) && gainedValues <= 0;
  }

  const Body& body_;
  const Structure& structure_;
  std::vector<Node> nodes_;
  const std::vector<bool> feedsOtherLanes_;
  std::vector<Move> moves_;
};

} // namespace

bool sinkIntoBranches(Module& module, Body& body, const Structure& structure) {
  if (structure.regionCount() == 1)
    return false;
  const SinkPlanner planner(body, structure);
  const std::vector<SinkPlanner::Move>& moves = planner.moves();
  if (moves.empty())
    return false;
  std::vector<bool> isMoved(body.size());
  for (const SinkPlanner::Move& move : moves)
    isMoved[move.instruction] = true;
  Splicer splicer(module, body);
  auto move = moves.begin();
  for (u32 at = 0; at < isMoved.size(); ++at) {
    for (; move != moves.end() && move->destination == at; ++move)
      splicer.copy(move->instruction);
    if (!isMoved[at])
      splicer.copy(at);
  }
  return true;
}

} // namespace dxilc::opt
