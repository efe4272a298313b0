#include "opt/pressure.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

/// Gives each instruction an anchor, which is itself or an earlier one that it will follow.
class EarlyScheduler {
public:
  EarlyScheduler(const Body& body, const Structure& structure, std::span<const u16> registers)
      : body_(body), structure_(structure), registers_(registers), nodes_(body.size()),
        floors_(structure.regionCount()) {}

  std::vector<u32> run() && {
    for (u32 at = 0; at < body_.size(); ++at) {
      const u32 anchor = nodes_[at].anchor = anchorFor(at);
      nodes_[at].lastFollower = at;
      if (anchor != at)
        nodes_[std::exchange(nodes_[anchor].lastFollower, at)].nextFollower = at;
      for (const Value operand : body_.operandsOf(body_.insts[at]))
        if (operand.isInst())
          nodes_[operand.index()].lastUse = std::max(nodes_[operand.index()].lastUse, anchor);
      noteFloor(at);
    }
    std::vector<u32> order;
    order.reserve(body_.size());
    for (u32 at = 0; at < body_.size(); ++at)
      for (u32 next = nodes_[at].anchor == at ? at : none; next != none; next = nodes_[next].nextFollower)
        order.push_back(next);
    return order;
  }

private:
  struct Node {
    u32 anchor = 0;
    /// The latest anchor of its users so far.
    u32 lastUse = 0;
    /// The list of those with one anchor.
    u32 nextFollower = none, lastFollower = none;
  };

  /// Nothing leaves its arm or passes a jump out of it, so no lane runs more than before.
  void noteFloor(u32 at) {
    const Op op = body_.insts[at].op;
    if (op < Op::Block || op > Op::End)
      return;
    const u32 id = opensRegion(op) ? structure_.regionOpenedBy(at) : structure_.regionAround(at);
    if (op != Op::End)
      floors_[id] = at;
    else if (!structure_.isSelfContained(id))
      floors_[structure_.region(id).parent] = at;
  }

  u32 anchorFor(u32 at) const {
    const Inst& inst = body_.insts[at];
    if (inst.op == Op::Extract)
      return nodes_[producerOf(body_, Value::ofInst(at))].anchor;
    if (inst.op >= Op::Declare || !isPure(inst.op))
      return at;
    u32 earliest = 0, freed = 0;
    const Values operands = body_.operandsOf(inst);
    for (auto operand = operands.begin(); operand != operands.end(); ++operand) {
      const u32 value = operand->index();
      if (!operand->isInst())
        continue;
      earliest = std::max(earliest, nodes_[value].anchor);
      if (structure_.lastUse(value) == at && registers_[value] != 0 && value >= structure_.startOfLoop(at) &&
          std::find(operands.begin(), operand, *operand) == operand) {
        freed += registers_[value];
        earliest = std::max(earliest, nodes_[value].lastUse);
      }
    }
    return freed != 0 && freed >= registers_[at] ? placeInArm(earliest, structure_.regionAround(at)) : at;
  }

  /// The first anchor from `position` on that is directly in the present arm of a region.
  u32 placeInArm(u32 position, u32 id) const {
    position = std::max(position, floors_[id]);
    const bool opens = opensRegion(body_.insts[position].op);
    for (u32 inner = opens ? structure_.regionOpenedBy(position) : structure_.regionAround(position); inner != id;
         inner = structure_.region(inner).parent)
      position = structure_.region(inner).end;
    if (body_.insts[position].op == Op::Param || body_.insts[position].op == Op::Result)
      position -= body_.insts[position].immediate + 1;
    const Inst& inst = body_.insts[position];
    return inst.op == Op::End    ? structure_.after(structure_.regionAround(position)) - 1
           : inst.op == Op::Loop ? position + inst.operandCount
                                 : position;
  }

  const Body& body_;
  const Structure& structure_;
  const std::span<const u16> registers_;
  std::vector<Node> nodes_;
  /// For each open region, the earliest anchor for its instructions.
  std::vector<u32> floors_;
};

} // namespace

std::vector<u32> orderEarly(const Body& body, const Structure& structure, std::span<const u16> registers) {
  return EarlyScheduler(body, structure, registers).run();
}

} // namespace dxilc::opt
