#include "opt/loop_simulation.h"

#include "ir/evaluate.h"

#include <algorithm>
#include <array>

namespace dxilc::opt {
namespace {

class LoopSimulation {
public:
  LoopSimulation(const Module& module, const Body& body, const Structure& structure, u32 loop, Values map)
      : module_(module), body_(body), structure_(structure), loop_(loop), opener_(structure.region(loop).opener),
        map_(map), known_(structure.region(loop).end - opener_), wasExited_(known_.size()) {}

  bool run(Values initial, u64 budget) {
    for (const Value value : initial)
      next_.push_back(module_.constants.bitsOf(value));
    for (u64 steps = 0; cost_ <= budget && steps <= mostUnrollingSteps; steps += known_.size(), ++cost_) {
      std::copy(next_.begin(), next_.end(), known_.begin() + 1);
      cost_ += static_cast<u64>(std::ranges::count(next_, Known()));
      continues_ = decidedBranch_ = false;
      runIteration(opener_ + 1 + static_cast<u32>(next_.size()));
      if (!continues_ || !decidedBranch_)
        return !continues_ && cost_ <= budget;
    }
    return false;
  }

private:
  using Known = std::optional<u64>;

  Known valueOf(Value value) const {
    if (value.isInst() && value.index() > opener_)
      return known_[value.index() - opener_];
    return module_.constants.bitsOf(value.isInst() ? map_[value.index()] : value);
  }

  void runIteration(u32 at) {
    bool reachable = true;
    for (; at < structure_.region(loop_).end; ++at) {
      const Inst& inst = body_.insts[at];
      if (inst.op == Op::Else || inst.op == Op::Case) {
        reachable = mayEnter(at, inst);
        cost_ += reachable && inst.op == Op::Case ? 1 : 0;
      } else if (inst.op == Op::End) {
        reachable = wasExited_[inst.immediate - opener_];
      } else if (opensRegion(inst.op) && !reachable) {
        at = structure_.region(structure_.regionOpenedBy(at)).end;
      } else if (opensRegion(inst.op)) {
        wasExited_[at - opener_] = false;
        reachable = enterRegion(inst);
      } else if (reachable && isTerminator(inst.op)) {
        jump(inst);
        reachable = false;
      } else if (reachable && inst.op == Op::Result) {
        cost_ += known_[at - opener_] ? 0 : 1;
      } else if (reachable) {
        known_[at - opener_] = compute(inst);
      }
    }
  }

  bool enterRegion(const Inst& opener) {
    if (opener.op != Op::If && opener.op != Op::Switch)
      return true;
    const Known selector = valueOf(body_.operand(opener, 0));
    decidedBranch_ |= selector.has_value();
    cost_ += selector ? 0 : 2;
    return opener.op == Op::If && selector != u64{0};
  }

  bool mayEnter(u32 at, const Inst& marker) const {
    const Known selector = valueOf(body_.operand(body_.insts[marker.immediate], 0));
    if (!selector || marker.op == Op::Else)
      return selector != u64{1} || marker.op == Op::Case;
    const auto matches = [&](u32 arm) {
      const Values labels = body_.operandsOf(body_.insts[arm]);
      return std::any_of(labels.begin(), labels.end(), [&](Value label) { return valueOf(label) == selector; });
    };
    if (marker.operandCount != 0)
      return matches(at);
    for (u32 arm = marker.immediate + 1; arm != at; arm = structure_.next(arm))
      if (matches(arm))
        return false;
    return true;
  }

  void jump(const Inst& inst) {
    const u32 target = structure_.targetOf(inst);
    const auto merge = [&](auto receivers, bool isFirst) {
      for (const Value operand : body_.operandsOf(inst)) {
        *receivers = isFirst || *receivers == valueOf(operand) ? valueOf(operand) : std::nullopt;
        ++receivers;
      }
    };
    if (inst.op == Op::Continue && target == loop_) {
      merge(next_.begin(), !continues_);
      continues_ = true;
    } else if (inst.op == Op::Exit && target > loop_) {
      merge(known_.begin() + (structure_.region(target).end + 1 - opener_), !wasExited_[inst.immediate - opener_]);
      wasExited_[inst.immediate - opener_] = true;
    }
  }

  Known compute(const Inst& inst) {
    const Values operands = body_.operandsOf(inst);
    std::array<Constant, maxEvaluatedOperands> constants;
    size_t count = 0;
    for (; count < std::min(operands.size(), constants.size()); ++count) {
      const Known bits = valueOf(operands[count]);
      if (!bits)
        break;
      constants[count] = {*bits, module_.typeOf(body_, operands[count]), false};
    }
    if (count == operands.size())
      if (const Known result = evaluate(inst.op, inst.type, inst.immediate, {constants.data(), count}))
        return result;
    cost_ += costOf(inst);
    return std::nullopt;
  }

  u32 costOf(const Inst& inst) const {
    // With a constant index, a local array becomes values and a table becomes constants.
    if (accessesObject(inst.op) && module_[inst.object()].storage <= Storage::Constant && inst.operandCount != 0) {
      const bool staysInMemory =
          module_[inst.object()].storage == Storage::Local && structure_.object(inst.object()).variesInRolledLoop;
      return valueOf(body_.operandsOf(inst).back()) && !staysInMemory ? 0 : 2;
    }
    if (inst.op == Op::Handle || inst.op == Op::Declare)
      return 0;
    if (!isDxil(inst.op))
      return 1;
    // A barrier takes far longer than the branch that unrolling saves.
    return ops::info(opcodeOf(inst.op)).attribute == ops::Attribute::NoDuplicate ? 32 : 2 + inst.operandCount;
  }

  const Module& module_;
  const Body& body_;
  const Structure& structure_;
  const u32 loop_;
  const u32 opener_;
  const Values map_;
  /// These two are indexed by the distance from the loop's opener.
  std::vector<Known> known_;
  std::vector<bool> wasExited_;
  std::vector<Known> next_;
  u64 cost_ = 0;
  bool continues_ = false;
  bool decidedBranch_ = false;
};

} // namespace

bool endsWithin(const Module& module, const Body& body, const Structure& structure, u32 loop, Values map,
                Values initial, u64 budget) {
  return LoopSimulation(module, body, structure, loop, map).run(initial, budget);
}

} // namespace dxilc::opt
