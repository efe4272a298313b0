#include "base/small_vector.h"
#include "opt/pressure.h"

#include <algorithm>
#include <queue>

namespace dxilc::opt {
namespace {

/// Orders a body from its end to its start. An instruction keeps its place unless it can come later at no cost, which
/// is when its result takes as many registers as those of its operands that are not live there anyway.
class LateScheduler {
public:
  LateScheduler(const Body& body, const Structure& structure, std::span<const u16> registers)
      : body_(body), structure_(structure), registers_(registers), nodes_(body.size()) {}

  std::vector<u32> run() && {
    noteUses();
    noteLimits();
    order_.reserve(body_.size());
    for (cursor_ = body_.size(); cursor_-- > 0;)
      visit();
    std::ranges::reverse(order_);
    return std::move(order_);
  }

private:
  struct Node {
    u32 unplacedUses = 0;
    /// Where its last user is now.
    u32 lastUse = 0;
    /// It may go before any instruction up to this one. Zero if it must stay.
    u32 limit = 0;
    /// Of a tuple or an Extract: the tuple's next Extract.
    u32 nextField = none;
    /// Two lists in `waiters_`: what waits for this value to be live, and for the cursor to get here.
    u32 awaitingLife = none, awaitingCursor = none;
    /// Those of its fields too.
    u32 registers = 0;
    bool isLive = false;
    bool isPlaced = false;
    bool awaitsOperands = false;
  };
  struct Waiter {
    u32 instruction, next;
  };

  void noteUses() {
    for (u32 at = 0; at < body_.size(); ++at) {
      const u32 producer = producerOf(body_, Value::ofInst(at));
      nodes_[producer].registers += registers_[at];
      if (producer != at)
        nodes_[at].nextField = std::exchange(nodes_[producer].nextField, at);
      else
        for (const Value operand : body_.operandsOf(body_.insts[at]))
          if (operand.isInst())
            ++nodes_[producerOf(body_, operand)].unplacedUses;
    }
  }

  void noteLimits() {
    const std::vector<bool> feedsOtherLanes = findWhatFeedsOtherLanes(body_);
    u32 nextWrite = none, nextJump = none;
    for (u32 at = body_.size(); at-- > 0;) {
      const Op op = body_.insts[at].op;
      const u32 effects = effectsOf(op) & ~ops::Commutative;
      const u32 farthest = feedsOtherLanes[at] || dependsOnOtherLanes(op) ? nextJump : none;
      if (op >= Op::Block)
        nextJump = at;
      else if (ordersMemory(op))
        nextWrite = at;
      else if (nodes_[at].registers == 0 || arrivesInRegister(op))
        continue;
      else if (effects == 0 || op == Op::CBufferLoadLegacy || op == Op::LoadInput)
        nodes_[at].limit = farthest;
      else if ((effects & ~ops::Derivative) == ops::ReadsResource || op == Op::Load)
        nodes_[at].limit = std::min(farthest, nextWrite);
    }
  }

  static bool arrivesInRegister(Op op) {
    return op == Op::ThreadId || op == Op::ThreadIdInGroup || op == Op::FlattenedThreadIdInGroup;
  }

  void visit() {
    const Op op = body_.insts[cursor_].op;
    wake(nodes_[cursor_].awaitingCursor);
    if (nodes_[cursor_].isPlaced || op == Op::Extract)
      return;
    place(cursor_);
    if (op >= Op::Param || (op >= Op::Else && op <= Op::End))
      return;
    while (!candidates_.empty()) {
      const u32 latest = candidates_.top();
      candidates_.pop();
      if (!nodes_[latest].isPlaced && mayComeHere(latest) && comesAtNoCost(latest))
        place(latest);
    }
  }

  void place(u32 index) {
    nodes_[index].isPlaced = true;
    for (u32 field = nodes_[index].nextField; field != none; field = nodes_[field].nextField)
      order_.push_back(field);
    order_.push_back(index);
    for (const Value operand : body_.operandsOf(body_.insts[index])) {
      if (!operand.isInst())
        continue;
      nodes_[operand.index()].isLive = true;
      wake(nodes_[operand.index()].awaitingLife);
      Node& producer = nodes_[producerOf(body_, operand)];
      producer.lastUse = std::max(producer.lastUse, cursor_);
      if (--producer.unplacedUses == 0 && producer.limit != 0)
        candidates_.push(producerOf(body_, operand));
    }
  }

  void wait(u32& list, u32 index) {
    waiters_.push_back({index, std::exchange(list, static_cast<u32>(waiters_.size()))});
  }

  void wake(u32& list) {
    for (; list != none; list = waiters_[list].next)
      candidates_.push(waiters_[list].instruction);
  }

  /// If not, it waits for the next place where it might.
  bool mayComeHere(u32 index) {
    const Node& node = nodes_[index];
    if (cursor_ > node.limit) {
      wait(nodes_[node.limit].awaitingCursor, index);
      return false;
    }
    // Code before a jump that only carries the value would need a block of its own.
    const u32 end = structure_.endOfArm(cursor_);
    const bool isBareJump = isTerminator(body_.insts[cursor_].op) && end != structure_.endOfArm(index);
    if (node.lastUse < end && index >= structure_.startOfLoop(cursor_) && !isBareJump)
      return true;
    if (const u32 opener = structure_.region(structure_.regionAround(cursor_)).opener; opener > index)
      wait(nodes_[opener].awaitingCursor, index);
    return false;
  }

  /// If not, it waits for its operands to be live.
  bool comesAtNoCost(u32 index) {
    SmallVector<u32> added;
    u32 cost = 0;
    for (const Value operand : body_.operandsOf(body_.insts[index]))
      if (const u32 value = operand.index(); operand.isInst() && registers_[value] != 0 && !nodes_[value].isLive &&
                                             value >= structure_.startOfLoop(cursor_) &&
                                             std::ranges::count(added, value) == 0) {
        added.push_back(value);
        cost += registers_[value];
      }
    if (cost <= nodes_[index].registers)
      return true;
    if (!std::exchange(nodes_[index].awaitsOperands, true))
      for (const u32 value : added)
        wait(nodes_[value].awaitingLife, index);
    return false;
  }

  const Body& body_;
  const Structure& structure_;
  const std::span<const u16> registers_;
  std::vector<Node> nodes_;
  std::vector<Waiter> waiters_;
  /// Their users are all placed.
  std::priority_queue<u32> candidates_;
  std::vector<u32> order_;
  u32 cursor_ = 0;
};

} // namespace

std::vector<u32> orderLate(const Body& body, const Structure& structure, std::span<const u16> registers) {
  return LateScheduler(body, structure, registers).run();
}

} // namespace dxilc::opt
