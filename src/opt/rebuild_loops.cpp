#include "opt/dxc_habits.h"
#include "opt/loop_simulation.h"
#include "opt/rebuilder.h"

namespace dxilc::opt {
namespace {

/// DXC's threshold is 150, but it also counts the instructions that unrolling folds away.
constexpr u64 smallLoopBudget = 125;
/// Past this many iterations, or this many instructions, unrolling goes on only if the loop is known to end.
constexpr u32 blindIterations = 1024, blindGrowth = 200'000;
/// A Compare, an If, an Exit, an Else and an Exit.
constexpr u32 shortestTest = 5;
constexpr u32 largestBody = 4'000'000;

} // namespace

void Rebuilder::noteOverrun(u32 access, Value index) {
  const Object& object = builder_.module()[source_.insts[access].object()];
  if (object.storage != Storage::Local || object.record ||
      builder_.constants().bitsOf(index).value_or(0) < object.count)
    return;
  if (const u32 exit = dxc::findExitBeforeOverrun(source_, structure_, access); exit != none)
    targets_[structure_.region(structure_.regionAround(exit)).parent].neededExit = exit;
}

u32 Rebuilder::forcedExitOf(u32 branch) const {
  const u32 exit = targets_[structure_.region(branch).parent].forcedExit;
  return exit != none && structure_.regionAround(exit) == branch ? exit : none;
}

void Rebuilder::copyLoop(u32 id) {
  const u32 opener = structure_.region(id).opener;
  ValueList values = operandsOf(source_.insts[opener]);
  Target& target = targets_[id];
  const Induction induction =
      findInduction(builder_.module(), source_, structure_, id, map_, asSpan(values), simplifier_.knowledge());
  target.isUnrolled = shouldUnroll(id, asSpan(values), induction);
  if (target.isUnrolled)
    return unroll(id, values, induction);

  target.params.clear();
  for (u32 position = 0; position < values.size(); ++position) {
    if (const Value invariant = invariantValueOf(opener + 1 + position, values[position]))
      bind(opener + 1 + position, invariant);
    else
      target.params.push_back(position);
  }
  const u32 firstInst = opener + 1 + static_cast<u32>(values.size());
  target.cells = promoter_.cellsCarriedBy(rangeOf(id));
  keepCarried(target, values);
  simplifier_.memory().noteLoop();
  target.exit = target.next = builder_.beginLoop(source_.insts[opener].hint(), asSpan(values));
  u32 param = 0;
  for (const u32 position : target.params) {
    bind(opener + 1 + position, builder_.param(target.next, param++));
    simplifier_.knowledge().define(map_[opener + 1 + position], induction.bounds[position]);
  }
  for (const u32 cell : target.cells)
    promoter_.merge(cell, builder_.param(target.next, param++));
  copyArm(firstInst);
}

/// Turns the values for a source loop's Params into those for the new loop's.
void Rebuilder::keepCarried(const Target& loop, ValueList& values) const {
  for (size_t kept = 0; kept < loop.params.size(); ++kept)
    values[kept] = values[loop.params[kept]];
  values.resize(loop.params.size());
  for (const u32 cell : loop.cells)
    values.push_back(promoter_.valueOf(cell));
}

/// The one value that a Param has in every iteration, if there is one.
Value Rebuilder::invariantValueOf(u32 param, Value initial) const {
  const u32 opener = structure_.region(structure_.ownerOf(param)).opener;
  const Constants& constants = builder_.constants();
  Value only = initial;
  structure_.forEachIncoming(param, [&](Value incoming) {
    if (incoming == Value::ofInst(param) || constants.isUndef(incoming))
      return;
    const Value outside = incoming.isInst() && incoming.index() > opener ? Value() : mapped(incoming);
    only = only == outside || constants.isUndef(only) ? outside : Value();
  });
  return only;
}

EndlessLoop Rebuilder::knownAbout(u32 loop) const {
  EndlessLoop latest;
  for (const EndlessLoop& known : options_.endlessLoops)
    if (known.opener == loop)
      latest = known;
  return latest;
}

bool Rebuilder::shouldUnroll(u32 id, Values initial, const Induction& induction) const {
  const Structure::RegionInfo& region = structure_.region(id);
  const Inst& loop = source_.insts[region.opener];
  if (region.firstContinue == none)
    return true;
  if (asksToUnroll(loop.hint())) {
    if (options_.unrollsOnlyKnown)
      return endsWithin(builder_.module(), source_, structure_, id, map_, initial, blindGrowth);
    const EndlessLoop known = knownAbout(region.opener);
    return options_.unrollsMarked && (known.opener == none || known.exit != none);
  }
  // A Vulkan driver unrolls what it likes, and the module stays small.
  if (loop.hint() == Hint::NoUnroll || !options_.reshapes || builder_.module().target.isVulkan())
    return false;
  // Only the test is repeated, and it is not needed the second time.
  if (induction.mostContinues == 1 && induction.finalExit - region.opener <= initial.size() + shortestTest)
    return true;
  for (u32 inner = id + 1; inner < structure_.regionCount() && structure_.region(inner).opener < region.end; ++inner)
    if (source_.insts[structure_.region(inner).opener].op == Op::Loop)
      return false;
  return endsWithin(builder_.module(), source_, structure_, id, map_, initial, smallLoopBudget);
}

/// The loop becomes a Block, with a Block inside it for each iteration.
void Rebuilder::unroll(u32 id, ValueList& values, const Induction& induction) {
  const u32 opener = structure_.region(id).opener;
  const SourceLoc loc = source_.insts[opener].loc;
  const u32 firstInst = opener + 1 + static_cast<u32>(values.size());
  result_.reshaped = true;
  Target& target = targets_[id];
  target.exit = builder_.beginBlock();
  target.neededExit = none;
  const EndlessLoop known = knownAbout(opener);
  const u32 start = result_.body.size();
  bool isKnownToEnd = false;
  for (u32 iteration = 0; builder_.isReachable(); ++iteration) {
    const bool isInDoubt =
        target.neededExit != none || iteration == blindIterations || result_.body.size() - start > blindGrowth;
    if (isInDoubt && !isKnownToEnd && !result_.endlessLoop) {
      isKnownToEnd = endsWithin(builder_.module(), source_, structure_, id, map_, asSpan(values), u64{4} * largestBody);
      if (!isKnownToEnd)
        result_.endlessLoop = {opener, known.exit == none ? target.neededExit : none, iteration - 1};
    }
    if (iteration == known.iteration)
      target.forcedExit = known.exit;
    else
      target.forcedExit = iteration == induction.mostContinues ? induction.finalExit : none;
    if (result_.endlessLoop)
      return builder_.unreachable();
    if (result_.body.size() > largestBody)
      diagnostics_.fatal(loc, "unrolling this loop makes more than {} instructions", largestBody);
    if (unrollingSteps_ += structure_.region(id).end - opener; unrollingSteps_ > mostUnrollingSteps)
      diagnostics_.fatal(loc, "unrolling this loop takes more than {} steps", mostUnrollingSteps);
    bindAll(opener + 1, asSpan(values));
    promoter_.openRegion(rangeOf(id));
    target.next = builder_.beginBlock();
    copyArm(firstInst);
    const Values next = promoter_.closeRegion();
    values.assign(next.begin(), next.end());
  }
  target.forcedExit = none;
}

} // namespace dxilc::opt
