#include "opt/induction.h"

#include <algorithm>
#include <bit>

namespace dxilc::opt {
namespace {

class CounterAnalysis {
public:
  CounterAnalysis(const Module& module, const Body& body, const Structure& structure, u32 loop, Values map,
                  Knowledge& knowledge)
      : module_(module), body_(body), structure_(structure), id_(loop), loop_(structure.region(loop)), map_(map),
        knowledge_(knowledge) {}

  Induction run(Values initial) && {
    for (u32 position = 0; position < initial.size(); ++position) {
      const Type type = body_.insts[loop_.opener + 1 + position].type;
      const bool isCountable = type.isInteger() && type.lanes() == 0;
      counters_.push_back({knowledge_.boundsOf(initial[position]), isCountable ? stepOf(position) : 0, type.width()});
      result_.bounds.push_back(Bounds::any(type.width()));
    }
    // Every whole iteration passes the branches that stand directly in the loop, before its first Continue.
    for (u32 inner = id_ + 1; inner < structure_.regionCount() && structure_.region(inner).end < loop_.firstContinue &&
                              structure_.region(inner).opener < loop_.end && inner - id_ <= searchLimit;
         ++inner)
      if (structure_.region(inner).parent == id_ && body_.insts[structure_.region(inner).opener].op == Op::If)
        visitBranch(structure_.region(inner));
    for (u32 position = 0; position < initial.size(); ++position)
      boundByIterations(counters_[position], result_.bounds[position]);
    return std::move(result_);
  }

private:
  static constexpr u32 searchLimit = 8;

  struct Counter {
    Bounds initial;
    /// Zero if the Param is no counter.
    i64 step;
    unsigned width;
  };

  i64 stepOf(u32 position) const {
    const Value next = body_.operand(body_.insts[loop_.firstContinue], position);
    for (u32 at = loop_.firstContinue; at != none; at = structure_.next(at))
      if (body_.operand(body_.insts[at], position) != next)
        return 0;
    if (!next.isInst() || body_[next].op != Op::Add ||
        body_.operand(body_[next], 0) != Value::ofInst(loop_.opener + 1 + position))
      return 0;
    return signExtend(module_.constants.bitsOf(body_.operand(body_[next], 1)).value_or(0), body_[next].type.width());
  }

  bool leavesLoop(u32 at) const {
    return body_.insts[at].op == Op::Exit && structure_.targetOf(body_.insts[at]) <= id_;
  }

  void visitBranch(const Structure::RegionInfo& branch) {
    const Value condition = body_.operand(body_.insts[branch.opener], 0);
    const bool staysIfTrue = leavesLoop(branch.firstMarker + 1);
    const u32 exit = (staysIfTrue ? branch.firstMarker : branch.opener) + 1;
    if (!leavesLoop(exit) || !condition.isInst() || body_[condition].op != Op::Compare)
      return;
    const Inst& test = body_[condition];
    const Predicate stays = staysIfTrue ? test.predicate() : negated(test.predicate());
    visitTest(stays, body_.operand(test, 0), body_.operand(test, 1), exit);
    visitTest(mirrored(stays), body_.operand(test, 1), body_.operand(test, 0), exit);
  }

  /// The loop goes on only while `tested stays limit`.
  void visitTest(Predicate stays, Value tested, Value limit, u32 exit) {
    const u32 position = tested.index() - loop_.opener - 1;
    if (!tested.isInst() || position >= counters_.size() || counters_[position].step <= 0)
      return;
    const auto& [initial, signedStep, width] = counters_[position];
    const u64 step = static_cast<u64>(signedStep);
    const Bounds limitBounds = !limit.isInst()                ? knowledge_.boundsOf(limit)
                               : limit.index() < loop_.opener ? knowledge_.boundsOf(map_[limit.index()])
                                                              : Bounds::any(width);
    // Supposing that the counter never passes `ceiling`, the test must show that one more step cannot either.
    const u64 ceiling = lowBits(stays >= Predicate::SGt ? width - 1 : width);
    if (initial.highest > ceiling)
      return;
    const u64 last = narrowed(stays, width, Bounds::between(initial.lowest, ceiling), limitBounds).highest;
    if (last > ceiling - step)
      return;
    result_.bounds[position] = Bounds::between(initial.lowest, std::max(initial.highest, last + step),
                                               ~lowBits(std::countr_zero(initial.possibleBits | step)));
    if (const u64 continues = (last - initial.lowest) / step + 1; continues < result_.mostContinues) {
      result_.mostContinues = continues;
      result_.finalExit = exit;
    }
  }

  void boundByIterations(const Counter& counter, Bounds& bounds) const {
    if (counter.step == 0 || result_.mostContinues > lowBits(counter.width))
      return;
    const u64 stride = counter.step < 0 ? 0 - static_cast<u64>(counter.step) : static_cast<u64>(counter.step);
    const Bounds distance =
        boundsOfResult(Op::Mul, counter.width, Bounds::between(0, result_.mostContinues), Bounds::exactly(stride));
    const Bounds reached =
        boundsOfResult(counter.step < 0 ? Op::Sub : Op::Add, counter.width, counter.initial, distance);
    if (reached.highest - reached.lowest < bounds.highest - bounds.lowest)
      bounds = reached;
  }

  const Module& module_;
  const Body& body_;
  const Structure& structure_;
  const u32 id_;
  const Structure::RegionInfo& loop_;
  const Values map_;
  Knowledge& knowledge_;
  SmallVector<Counter> counters_;
  Induction result_;
};

} // namespace

Induction findInduction(const Module& module, const Body& body, const Structure& structure, u32 loop, Values map,
                        Values initial, Knowledge& knowledge) {
  if (structure.region(loop).firstContinue == none)
    return {};
  return CounterAnalysis(module, body, structure, loop, map, knowledge).run(initial);
}

} // namespace dxilc::opt
