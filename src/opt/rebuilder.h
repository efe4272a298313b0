#pragma once

#include "base/small_vector.h"
#include "opt/induction.h"
#include "opt/promoter.h"
#include "opt/rebuild.h"

namespace dxilc::opt {

/// The state of one `rebuild`.
class Rebuilder {
public:
  Rebuilder(Module& module, const Body& source, const Structure& structure, const RebuildOptions& options,
            Diagnostics& diagnostics)
      : source_(source), structure_(structure), options_(options), diagnostics_(diagnostics),
        builder_(module, result_.body),
        simplifier_(builder_, options.simplifier, source.size() / (options.simplifier.knowsUses ? 1 : 4)),
        promoter_(builder_, source, structure), map_(source.size()), targets_(structure.regionCount()) {
    result_.body.insts.reserve(source.insts.size());
    result_.body.operands.reserve(source.operands.size());
  }

  Rebuilt run() && {
    copyArm(0);
    return std::move(result_);
  }

private:
  using ValueList = SmallVector<Value, 16>;

  /// Where the jumps to a region of the source now go.
  struct Target {
    Region exit{};
    /// The loop itself, or the Block of one iteration if it is being unrolled.
    Region next{};
    /// Where the new region starts.
    u32 start = 0;
    /// Of the values that the exits have given each Result.
    std::vector<Bounds> resultBounds;
    bool isUnrolled = false;
    /// While unrolling: an Exit that this iteration must take, or else overrun a local array.
    u32 neededExit = none;
    /// While unrolling: an Exit that this iteration takes, whatever the condition of its If.
    u32 forcedExit = none;
    /// The positions of the Params that are kept, and the cells that follow them.
    std::vector<u32> params, cells;
  };

  Value mapped(Value old) const { return old.isInst() ? map_[old.index()] : old; }
  void bind(u32 index, Value value) {
    map_[index] = value;
    simplifier_.addUses(value, structure_.useCount(index));
  }
  Promoter::Range rangeOf(u32 id) const { return {structure_.region(id).opener, structure_.region(id).end}; }

  // rebuild.cpp: instructions, jumps and branches.
  ValueList operandsOf(const Inst& inst) const;
  void bindAll(u32 first, Values values);
  void copyNotes(u32 at, bool isInDoubt);
  void copyArm(u32 at);
  void copyInst(u32 index);
  void exit(Region region, Values values);
  void noteResults(Target& target, ValueList& values);
  void jump(const Inst& inst, ValueList& values);
  void copyRegion(u32 opener);
  void closeRegion(u32 id);
  void hoistCommonCode(u32 branch);
  void copyIf(u32 id);
  void copySwitch(u32 id);

  // rebuild_loops.cpp
  void noteOverrun(u32 access, Value index);
  u32 forcedExitOf(u32 branch) const;
  void copyLoop(u32 id);
  void keepCarried(const Target& loop, ValueList& values) const;
  Value invariantValueOf(u32 param, Value initial) const;
  EndlessLoop knownAbout(u32 loop) const;
  bool shouldUnroll(u32 id, Values initial, const Induction& induction) const;
  void unroll(u32 id, ValueList& values, const Induction& induction);

  // rebuild_undefined.cpp
  bool staysUndefinedRead(u32 index, Values operands) const;
  bool isSumFromNothing(Value old) const;
  void defineResourceOperands(const Inst& inst, ValueList& operands);

  // rebuild_selects.cpp
  bool flatten(u32 opener);
  ValueList selectBetweenArms(u32 opener, u32 root);
  ValueList speculate(u32 at, u32 root);

  const Body& source_;
  const Structure& structure_;
  const RebuildOptions& options_;
  Diagnostics& diagnostics_;
  Rebuilt result_;
  Builder builder_;
  Simplifier simplifier_;
  Promoter promoter_;
  std::vector<Value> map_;
  std::vector<Target> targets_;
  u32 unrollingSteps_ = 0;
};

} // namespace dxilc::opt
