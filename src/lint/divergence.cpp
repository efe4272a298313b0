#include "lint/divergence.h"

#include "ir/spirv.h"
#include "lint/spread.h"
#include "ops/operands.h"

#include <algorithm>

namespace dxilc::lint {
namespace {

class DivergenceWarnings {
public:
  DivergenceWarnings(const Code& code, Reporter& reporter)
      : code_(code), body_(code.body), reporter_(reporter), diagnostics_(reporter.diagnostics), spreads_(code) {}

  void give() {
    for (u32 index = 0; index < body_.size(); ++index) {
      const Inst& inst = body_.insts[index];
      if (synchronizesGroup(inst))
        checkBarrier(index);
      else if (effectsOf(inst.op) & ops::Derivative)
        checkDerivative(index);
      else if (inst.op == Op::Handle && !inst.nonUniform)
        checkIndex(index);
    }
  }

private:
  bool synchronizesGroup(const Inst& inst) const {
    static_assert(ops::BarrierMode::SyncThreadGroup == ops::BarrierSemantic::GroupSync);
    if (inst.op == Op::NativeBarrier)
      return (*code_.module.declarations)[Declared{inst.immediate}].op == spv::Op::OpControlBarrier;
    const bool isBarrier =
        inst.op == Op::Barrier || (inst.op >= Op::BarrierByMemoryType && inst.op <= Op::BarrierByNodeRecordHandle);
    return isBarrier &&
           code_.module.constants.bitsOf(body_.operandsOf(inst).back()).value_or(0) & ops::BarrierSemantic::GroupSync;
  }

  bool mayBeOneWave() const {
    constexpr u64 largestWave = 128;
    const EntryPoint* entry = code_.entryPoint;
    return !entry || u64{entry->properties.threads[0]} * entry->properties.threads[1] * entry->properties.threads[2] <=
                         largestWave;
  }

  void checkBarrier(u32 index) {
    const Divergence flow = spreads_.flowAt(index);
    const SourceLoc loc = body_.insts[index].loc;
    // A kernel may well ask whether its group is one wave, and then go by that wave's vote.
    const Spread allowed = mayBeOneWave() ? Spread::Wave : Spread::Group;
    if (flow.spread <= allowed || !reporter_.isNew(Warning::DivergentBarrier, body_.insts[flow.cause].loc))
      return;
    diagnostics_.warning(Warning::DivergentBarrier, loc,
                         "all threads of a group must reach this barrier together, but some may not");
    explainBranch(flow.cause);
  }

  void checkDerivative(u32 index) {
    const Divergence flow = spreads_.flowAt(index);
    const Inst& inst = body_.insts[index];
    const bool varies = std::ranges::any_of(body_.operandsOf(inst), [&](Value operand) {
      return spreads_.of(operand).spread == Spread::Thread && body_[operand].type.isFloat();
    });
    if (flow.spread != Spread::Thread || !varies || !reporter_.isNew(Warning::DivergentDerivative, inst.loc))
      return;
    diagnostics_.warning(Warning::DivergentDerivative, inst.loc,
                         "this takes a derivative, which is undefined if the pixels beside it do not get here too");
    explainBranch(flow.cause);
  }

  void checkIndex(u32 index) {
    const Inst& handle = body_.insts[index];
    const Value chosen = body_.operand(handle, 1);
    const Divergence divergence = spreads_.of(chosen);
    if (divergence.spread <= Spread::Wave || isTestedToBeUniform(index, chosen) ||
        !reporter_.isNew(Warning::DivergentIndex, handle.loc))
      return;
    diagnostics_.warning(Warning::DivergentIndex, handle.loc,
                         "this resource's index may differ between threads; use NonUniformResourceIndex");
    explainValue(divergence);
  }

  /// As in `if (i == WaveReadLaneFirst(i))`.
  bool isTestedToBeUniform(u32 index, Value chosen) const {
    bool isUniform = false;
    code_.guards.forEachFactAt(index, [&](const Fact& fact) {
      const Inst* test = fact.left.isInst() ? &body_[fact.left] : nullptr;
      if (!test || test->op != Op::Compare || test->predicate() != (fact.areEqual ? Predicate::Eq : Predicate::Ne))
        return;
      for (const u32 side : {0, 1})
        isUniform |= spreads_.of(body_.operand(*test, side)).spread <= Spread::Wave &&
                     spreads_.of(body_.operand(*test, 1 - side)).cause == spreads_.of(chosen).cause;
    });
    return isUniform;
  }

  void explainBranch(u32 opener) {
    const Inst& branch = body_.insts[opener];
    diagnostics_.note(branch.loc, "threads may go different ways here");
    explainValue(spreads_.of(body_.operand(branch, 0)));
  }

  void explainValue(Divergence value) {
    const SourceLoc loc = body_.insts[value.cause].loc;
    if (loc != SourceLoc::None)
      diagnostics_.note(loc, "that depends on this, which differs between threads");
  }

  const Code& code_;
  const Body& body_;
  Reporter& reporter_;
  Diagnostics& diagnostics_;
  Spreads spreads_;
};

} // namespace

void warnOfDivergence(const Code& code, Reporter& reporter) { DivergenceWarnings(code, reporter).give(); }

} // namespace dxilc::lint
