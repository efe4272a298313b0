#include "opt/optimize.h"

#include "ir/verifier.h"
#include "opt/passes.h"
#include "opt/rebuild.h"

#include <algorithm>
#include <cassert>
#include <set>

namespace dxilc::opt {
namespace {

/// A build with assertions does this after every pass.
void verifyAfter([[maybe_unused]] std::string_view step, [[maybe_unused]] const Module& module,
                 [[maybe_unused]] const Function& function, [[maybe_unused]] Diagnostics& diagnostics) {
#ifndef NDEBUG
  if (const std::string fault = verify(module, function); !fault.empty())
    diagnostics.fatal(function.loc, "internal compiler error: bad IR after step '{}': {}", step, fault);
#endif
}

[[maybe_unused]] bool isReadyToEmit(const Body& body) {
  return std::ranges::none_of(body.insts, [&](const Inst& inst) {
    return inst.op == Op::Nop || inst.op == Op::Precise || inst.op == Op::NonUniform ||
           (inst.op == Op::Handle && !body.operand(inst, 0).isConstant());
  });
}

class Optimizer {
public:
  Optimizer(Module& module, const Options& options, Diagnostics& diagnostics, const Observer& observer)
      : module_(module), options_(options), diagnostics_(diagnostics), observer_(observer) {}

  void run(Function& function) {
    function_ = &function;
    Body& body = function.body;
    group_ = groupSizeOf(function);
    finishStep("lower");

    // Only exact rules may run until it is known what is precise.
    promote({});
    if (std::any_of(body.insts.begin(), body.insts.end(), [](const Inst& inst) { return inst.op == Op::Precise; })) {
      check("promote");
      structure_.analyse(module_, body);
      propagatePrecise(body, structure_);
    }
    sweep("promote");
    if (isVulkan() || !module_.target.shaderModel.atLeast(6, 7))
      markLoopsFeedingOffsets(body, structure_);
    check("mark loops");

    for (u32 walk = 1; simplify(walk);)
      ++walk;
    if (options_.enabled && !isVulkan() && rotateLoops(module_, body, structure_)) {
      sweep("rotate");
      if (restructure() || foldConstantPhis(module_, body, structure_))
        simplify(mostWalks);
    }

    if (options_.enabled && findConstantTables(module_, body, structure_))
      sweep("tables");
    untangle();
    finishAccesses();
    if (options_.enabled)
      schedule();
    narrowLoads(module_, body);
    check("narrow loads");
  }

private:
  /// An [unroll] loop's bound may come to light only after other loops are unrolled, so it has this many tries.
  static constexpr u32 unrollTries = 3;
  /// Each endless loop starts the walk again.
  static constexpr u32 mostRestarts = 16;
  static constexpr u32 mostWalks = 5;

  /// SPIR-V keeps the source's branches and loops, so the passes that suit a graph of blocks are left out.
  bool isVulkan() const { return module_.target.isVulkan(); }

  /// Shaders that share a formula must get the same position from it, whatever else they compute.
  bool mayRegroup() const {
    const Stage stage = module_.target.stage;
    return !isVulkan() && (stage == Stage::Pixel || stage == Stage::Compute || stage == Stage::Library);
  }

  GroupSize groupSizeOf(const Function& function) const {
    for (const EntryPoint& entry : module_.entryPoints)
      if (&module_[entry.function] == &function && std::ranges::count(entry.properties.threads, 0U) == 0)
        return entry.properties.threads;
    return largestGroup;
  }

  /// Leaves control flow whose nesting a driver can find again.
  void untangle() {
    Body& body = function_->body;
    if (!isVulkan() && splitOpenSwitches(module_, body, structure_))
      finishStep("split switches");
    if (isVulkan() ? sealMultiLevelJumps(module_, *function_, structure_, diagnostics_)
                   : sealTangles(module_, body, structure_)) {
      finishStep("seal");
      promote({.definesResourceOperands = true, .followsSealing = true});
      sweep("promote");
    }
  }

  /// Leaves handles and loads as the back ends need them, with one sweep if that is enough.
  void finishAccesses() {
    Body& body = function_->body;
    bool hasDeadCode = resolveNonUniform(body, structure_);
    if (resolveHandles(module_, body, structure_, diagnostics_)) {
      sweep("handles");
      hasDeadCode = false;
    }
    if (options_.enabled)
      hasDeadCode |= mergeLoads(module_, body);
    if (hasDeadCode)
      sweep("accesses");
  }

  /// A walk with only the exact rules.
  void promote(RebuildOptions walk) {
    walk.allPrecise = options_.strictFloats;
    walk.keepsUninitializedReads = options_.keepsUninitializedReads;
    function_->body = rebuild(module_, function_->body, structure_, walk, diagnostics_).body;
  }

  /// The passes that change only how, when and where things are computed.
  void schedule() {
    Body& body = function_->body;
    if (mayRegroup() && regroupArithmetic(module_, body, structure_))
      finishStep("regroup");

    if (hoistRepeatedConstants(module_, body, structure_))
      finishStep("hoist");
    if (sinkIntoBranches(module_, body, structure_))
      finishStep("sink");
    if (!isVulkan() && scheduleForRegisters(module_, body, structure_))
      show("schedule");
  }

  /// Returns whether another walk may gain anything.
  bool simplify(u32 walk) {
    foldConstantPhis(module_, function_->body, structure_);
    check("constant phis");
    const bool isLastTry = walk >= unrollTries;
    std::vector<EndlessLoop> endless;
    const auto walkOnce = [&] {
      const size_t restarts = isLastTry ? std::ranges::count(endless, none, &EndlessLoop::exit) : endless.size();
      const auto fastRules = options_.enabled ? Simplifier::FastRules::All : Simplifier::FastRules::Unoptimized;
      const RebuildOptions options{
          .simplifier = {.fastRules = fastRules, .knowsUses = options_.enabled, .group = group_},
          .allPrecise = options_.strictFloats,
          .definesResourceOperands = true,
          .keepsUninitializedReads = options_.keepsUninitializedReads,
          .unrollsMarked = true,
          .unrollsOnlyKnown = restarts >= mostRestarts,
          .reshapes = options_.enabled,
          .endlessLoops = endless};
      return rebuild(module_, function_->body, structure_, options, diagnostics_);
    };
    Rebuilt rebuilt = walkOnce();
    for (; rebuilt.endlessLoop; rebuilt = walkOnce())
      endless.push_back(*rebuilt.endlessLoop);
    function_->body = std::move(rebuilt.body);
    if (isLastTry && !endless.empty())
      giveUpUnrolling();
    sweep("simplify");
    if (walk == mostWalks)
      return false;
    const bool restructured = options_.enabled && restructure();
    const std::vector<ObjectId>& objects = structure_.accessedObjects();
    // The first walk flattens nearly all that can be, and what a later one does seldom leads to more.
    return restructured || rebuilt.reshaped || (rebuilt.flattened && walk == 1) || !endless.empty() ||
           std::any_of(objects.begin(), objects.end(), [&](ObjectId id) { return structure_.isPromotable(id); });
  }

  /// The passes that need a walk after them. Returns whether any changed the body.
  bool restructure() {
    const bool threaded = !isVulkan() && threadJumps(module_, function_->body, structure_);
    if (threaded)
      sweep("thread");
    const bool forwarded = forwardCopiedConstants(module_, function_->body, structure_);
    if (forwarded)
      sweep("forward copies");
    const bool delayed = delayArrays(module_, function_->body, structure_);
    if (delayed)
      finishStep("delay arrays");
    return threaded || forwarded || delayed;
  }

  void giveUpUnrolling() {
    constexpr std::string_view message =
        "could not unroll loop: its bound is too large, or not known at compile time; use "
        "[unroll(n)] to give the most iterations that it runs";
    std::set<SourceLoc> reported;
    for (Inst& inst : function_->body.insts) {
      if (inst.op != Op::Loop || !asksToUnroll(inst.hint()))
        continue;
      if (inst.hint() == Hint::Unroll && !options_.unrollFailureIsWarning)
        diagnostics_.fatal(inst.loc, "{}", message);
      if (inst.hint() == Hint::Unroll && reported.insert(module_.sourceOf(inst.loc)).second)
        diagnostics_.warning(Warning::Unnamed, inst.loc, "{}", message);
      inst.immediate = static_cast<u32>(isVulkan() ? Hint::DriverUnroll : Hint::NoUnroll);
    }
  }

  void check(std::string_view step) const { verifyAfter(step, module_, *function_, diagnostics_); }

  void sweep(std::string_view step) {
    check(step);
    structure_.analyseFlow(module_, function_->body);
    removeDeadCode(module_, function_->body, structure_);
    finishStep(step);
  }

  void show(std::string_view step) const {
    if (observer_)
      observer_(step, *function_);
    check(step);
  }

  void finishStep(std::string_view step) {
    show(step);
    structure_.analyse(module_, function_->body);
  }

  Module& module_;
  const Options& options_;
  Diagnostics& diagnostics_;
  const Observer& observer_;
  Function* function_ = nullptr;
  GroupSize group_{};
  Structure structure_;
};

} // namespace

void optimize(Module& module, const Options& options, Diagnostics& diagnostics, const Observer& observer) {
  Optimizer optimizer(module, options, diagnostics, observer);
  for (Function& function : module.functions)
    if (!function.body.insts.empty())
      optimizer.run(function);
  widenBoolObjects(module);
  for (Function& function : module.functions) {
    settleNotes(module, function.body, options.enabled);
    verifyAfter("widen bools", module, function, diagnostics);
    assert(isReadyToEmit(function.body));
  }
}

} // namespace dxilc::opt
