#include "opt/optimize.h"

#include "ir/verifier.h"
#include "opt/passes.h"
#include "opt/rebuild.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

class Optimizer {
public:
  Optimizer(Module& module, const Options& options, Diagnostics& diagnostics)
      : module_(module), options_(options), diagnostics_(diagnostics) {}

  void run(Function& function) {
    function_ = &function;
    Body& body = function.body;
    finishStep("lower");

    // Only exact rules may run until it is known what is precise.
    body = rebuild(module_, body, structure_, {.allPrecise = options_.strictFloats}, diagnostics_).body;
    if (std::any_of(body.insts.begin(), body.insts.end(), [](const Inst& inst) { return inst.op == Op::Precise; })) {
      structure_.analyse(module_, body);
      propagatePrecise(body, structure_);
    }
    sweep("promote");
    if (!module_.target.shaderModel.atLeast(6, 7))
      unaskedUnrolls_ = markLoopsFeedingOffsets(body, structure_);

    for (u32 walk = 1; walk <= mostWalks; ++walk)
      if (!simplify(walk))
        break;

    if (options_.enabled && findConstantTables(module_, body, structure_))
      sweep("tables");
    if (resolveNonUniform(body, structure_))
      sweep("non-uniform");
    if (resolveHandles(module_, body, structure_, diagnostics_))
      sweep("handles");
    widenBoolAccesses(module_, body, structure_);
    narrowLoads(module_, body);
  }

private:
  /// An [unroll] loop's bound may come to light only after other loops are unrolled, so it has this many tries.
  static constexpr u32 unrollTries = 3;
  static constexpr u32 mostWalks = 5;

  /// Returns whether another walk may gain anything.
  bool simplify(u32 walk) {
    foldConstantPhis(module_, function_->body, structure_);
    std::vector<EndlessLoop> endless;
    const auto walkOnce = [&] {
      const RebuildOptions options{.simplifier = {.fastMath = options_.enabled, .knowsUses = options_.enabled},
                                   .allPrecise = options_.strictFloats,
                                   .unrollsMarked = true,
                                   .reshapes = options_.enabled,
                                   .endlessLoops = endless};
      return rebuild(module_, function_->body, structure_, options, diagnostics_);
    };
    Rebuilt rebuilt = walkOnce();
    for (; rebuilt.endlessLoop; rebuilt = walkOnce()) {
      if (walk < unrollTries || rebuilt.endlessLoop->exit != none)
        endless.push_back(*rebuilt.endlessLoop);
      else
        giveUpUnrolling(rebuilt.endlessLoop->loc);
    }
    function_->body = std::move(rebuilt.body);
    sweep("simplify");
    const std::vector<ObjectId>& objects = structure_.accessedObjects();
    return rebuilt.reshaped || !endless.empty() ||
           std::any_of(objects.begin(), objects.end(), [&](ObjectId id) { return structure_.isPromotable(id); });
  }

  void giveUpUnrolling(SourceLoc loc) {
    constexpr std::string_view message = "could not unroll loop: its bound is not known at compile time; use "
                                         "[unroll(n)] to give the most iterations that it runs";
    const bool wasAsked = std::count(unaskedUnrolls_.begin(), unaskedUnrolls_.end(), loc) == 0;
    if (wasAsked && !options_.unrollFailureIsWarning)
      diagnostics_.fatal(loc, "{}", message);
    if (wasAsked)
      diagnostics_.warning(Warning::Unnamed, loc, "{}", message);
    for (Inst& inst : function_->body.insts)
      if (inst.op == Op::Loop && inst.loc == loc)
        inst.immediate = Hint{Hint::NoUnroll}.bits();
  }

  void sweep(std::string_view step) {
    structure_.analyse(module_, function_->body);
    removeDeadCode(module_, function_->body, structure_);
    finishStep(step);
  }

  void finishStep(std::string_view step) {
    if (options_.observer)
      options_.observer(step, *function_);
#ifndef NDEBUG
    if (const std::string fault = verify(module_, *function_); !fault.empty())
      diagnostics_.fatal(function_->loc, "internal compiler error: bad IR after step '{}': {}", step, fault);
#endif
    structure_.analyse(module_, function_->body);
  }

  Module& module_;
  const Options& options_;
  Diagnostics& diagnostics_;
  Function* function_ = nullptr;
  Structure structure_;
  /// If one of these fails, the validator names the offset that is at fault.
  std::vector<SourceLoc> unaskedUnrolls_;
};

} // namespace

void optimize(Module& module, const Options& options, Diagnostics& diagnostics) {
  Optimizer optimizer(module, options, diagnostics);
  for (Function& function : module.functions)
    if (!function.body.insts.empty())
      optimizer.run(function);
  widenBoolObjects(module);
}

} // namespace dxilc::opt
