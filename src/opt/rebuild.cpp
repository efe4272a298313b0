#include "opt/rebuild.h"

#include "base/small_vector.h"
#include "opt/array_bounds.h"
#include "opt/common_code.h"
#include "opt/induction.h"
#include "opt/loop_simulation.h"
#include "opt/promoter.h"
#include "opt/speculation.h"

#include <algorithm>
#include <utility>

namespace dxilc::opt {
namespace {

/// DXC's threshold is 150, but it also counts the instructions that unrolling folds away.
constexpr u64 smallLoopBudget = 125;
/// Past this many iterations, or this many instructions, unrolling goes on only if the loop is known to end.
constexpr u32 blindIterations = 1024, blindGrowth = 200'000;
/// A Compare, an If, an Exit, an Else and an Exit.
constexpr u32 shortestTest = 5;
constexpr u32 largestBody = 4'000'000;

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

  ValueList operandsOf(const Inst& inst) const {
    const Values operands = source_.operandsOf(inst);
    ValueList values(operands.size(), boost::container::default_init);
    std::transform(operands.begin(), operands.end(), values.begin(), [&](Value operand) { return mapped(operand); });
    return values;
  }

  void bind(u32 index, Value value) {
    map_[index] = value;
    simplifier_.addUses(value, structure_.useCount(index));
  }

  void bindAll(u32 first, Values values) {
    for (const Value value : values)
      bind(first++, value);
  }

  Promoter::Range rangeOf(u32 id) const { return {structure_.region(id).opener, structure_.region(id).end}; }

  void copyArm(u32 at) {
    simplifier_.memory().noteBranch();
    while (builder_.isReachable()) {
      const Inst& inst = source_.insts[at];
      builder_.setLocation(inst.loc);
      if (opensRegion(inst.op)) {
        copyRegion(at);
        simplifier_.memory().noteBranch();
        at = structure_.after(structure_.regionOpenedBy(at));
      } else if (isTerminator(inst.op)) {
        ValueList values = operandsOf(inst);
        jump(inst, values);
      } else {
        copyInst(at++);
      }
    }
  }

  void copyInst(u32 index) {
    const Inst& inst = source_.insts[index];
    if (inst.op == Op::Nop)
      return;
    if (accessesObject(inst.op) && promoter_.owns(inst.object()))
      return bind(index, promoter_.access(inst, inst.op == Op::Store ? mapped(source_.operand(inst, 0)) : Value()));
    ValueList operands = operandsOf(inst);
    simplifier_.setPrecise(inst.precise || options_.allPrecise);
    if ((inst.op == Op::Load || inst.op == Op::Store) && !operands.empty())
      noteOverrun(index, operands.back());
    bind(index, simplifier_.make(inst.op, inst.type, inst.immediate, asSpan(operands)));
  }

  void noteOverrun(u32 access, Value index) {
    const Object& object = builder_.module()[source_.insts[access].object()];
    if (object.storage != Storage::Local || object.record ||
        builder_.constants().bitsOf(index).value_or(0) < object.count)
      return;
    if (const u32 exit = findExitBefore(source_, structure_, access); exit != none)
      targets_[structure_.region(structure_.regionAround(exit)).parent].neededExit = exit;
  }

  void exit(Region region, Values values) {
    promoter_.noteExit(region);
    builder_.exit(region, values);
  }

  /// A condition is replaced only if it is known at every exit, or a Result would be needed where none was.
  void noteResults(Target& target, ValueList& values) {
    const bool isFirst = target.resultBounds.empty();
    target.resultBounds.resize(values.size());
    for (size_t position = 0; position < values.size(); ++position) {
      const Type type = builder_.typeOf(values[position]);
      if (type == Scalar::Bool)
        values[position] = simplifier_.decide(values[position], target.start);
      if (!type.isInteger())
        continue;
      const Bounds given = simplifier_.knowledge().boundsOf(values[position]);
      target.resultBounds[position] = isFirst ? given : eitherOf(target.resultBounds[position], given);
    }
  }

  void jump(const Inst& inst, ValueList& values) {
    Target& target = targets_[structure_.targetOf(inst)];
    if (inst.op == Op::Exit)
      noteResults(target, values);
    if (inst.op == Op::Return)
      return builder_.ret(values.empty() ? Value() : values[0]);
    if (inst.op == Op::Unreachable)
      return builder_.unreachable();
    if (inst.op == Op::Exit || target.isUnrolled)
      return exit(inst.op == Op::Exit ? target.exit : target.next, asSpan(values));
    keepCarried(target, values);
    builder_.continueLoop(target.next, asSpan(values));
  }

  void copyRegion(u32 opener) {
    const u32 id = structure_.regionOpenedBy(opener);
    const Op op = source_.insts[opener].op;
    if (op == Op::If && options_.reshapes && forcedExitOf(id) == none && flatten(opener))
      return;
    if (op == Op::If && options_.reshapes && !mapped(source_.operand(source_.insts[opener], 0)).isConstant())
      hoistCommonCode(id);
    targets_[id].start = result_.body.size();
    targets_[id].resultBounds.clear();
    promoter_.openRegion(rangeOf(id));
    if (op == Op::If)
      return copyIf(id);
    if (op == Op::Switch) {
      copySwitch(id);
    } else if (op == Op::Loop) {
      copyLoop(id);
    } else {
      targets_[id].exit = builder_.beginBlock();
      copyArm(opener + 1);
    }
    closeRegion(id);
  }

  void closeRegion(u32 id) {
    const u32 firstNew = result_.body.size();
    const Values results = promoter_.closeRegion();
    bindAll(structure_.region(id).end + 1, results);
    for (size_t position = 0; position < results.size(); ++position)
      if (results[position].isInst() && results[position].index() >= firstNew)
        simplifier_.knowledge().define(results[position], targets_[id].resultBounds[position]);
  }

  /// Each arm then finds its own copy made already.
  void hoistCommonCode(u32 branch) {
    const SourceLoc loc = builder_.location();
    for (const u32 index : findCommonCode(source_, structure_, branch)) {
      builder_.setLocation(source_.insts[index].loc);
      copyInst(index);
    }
    builder_.setLocation(loc);
  }

  u32 forcedExitOf(u32 branch) const {
    const u32 exit = targets_[structure_.region(branch).parent].forcedExit;
    return exit != none && structure_.regionAround(exit) == branch ? exit : none;
  }

  void copyIf(u32 id) {
    const Structure::RegionInfo& region = structure_.region(id);
    const Inst& opener = source_.insts[region.opener];
    Promoter::Range arms[] = {{region.opener, region.firstMarker}, {region.firstMarker, region.end}};
    Value condition = mapped(source_.operand(opener, 0));
    if (const u32 forced = forcedExitOf(id); forced != none)
      condition = builder_.boolean(forced < region.firstMarker);
    if (const Body& body = result_.body; condition.isInst() && body[condition].op == Op::Xor &&
                                         body.operand(body[condition], 1) == builder_.boolean(true)) {
      condition = body.operand(body[condition], 0);
      std::swap(arms[0], arms[1]);
    }
    condition = simplifier_.decide(condition);
    result_.reshaped |= condition.isConstant();

    targets_[id].exit = builder_.beginIf(condition, opener.hint());
    for (const bool isThen : {true, false}) {
      if (!isThen)
        builder_.beginElse();
      simplifier_.knowledge().assume(condition, isThen);
      promoter_.beginArm(arms[!isThen]);
      copyArm(arms[!isThen].begin + 1);
    }
    closeRegion(id);
    if (region.exitCount == 1 && builder_.isReachable())
      simplifier_.knowledge().assume(condition, region.firstExit > arms[0].begin && region.firstExit < arms[0].end);
  }

  void copySwitch(u32 id) {
    const Structure::RegionInfo& region = structure_.region(id);
    const Inst& opener = source_.insts[region.opener];
    const Value selector = mapped(source_.operand(opener, 0));
    result_.reshaped |= selector.isConstant();
    targets_[id].exit = builder_.beginSwitch(selector, opener.hint());
    for (u32 arm = region.firstMarker; arm != region.end; arm = structure_.next(arm)) {
      const Values labels = source_.operandsOf(source_.insts[arm]);
      if (labels.empty())
        builder_.beginDefault();
      else
        builder_.beginCase(labels);
      promoter_.beginArm({arm, structure_.next(arm)});
      copyArm(arm + 1);
    }
  }

  void copyLoop(u32 id) {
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
      promoter_.assign(cell, builder_.param(target.next, param++));
    copyArm(firstInst);
  }

  /// Turns the values for a source loop's Params into those for the new loop's.
  void keepCarried(const Target& loop, ValueList& values) const {
    for (size_t kept = 0; kept < loop.params.size(); ++kept)
      values[kept] = values[loop.params[kept]];
    values.resize(loop.params.size());
    for (const u32 cell : loop.cells)
      values.push_back(promoter_.valueOf(cell));
  }

  /// The one value that a Param has in every iteration, if there is one.
  Value invariantValueOf(u32 param, Value initial) const {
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

  /// A loop that stays rolled stands for all its inlined copies.
  EndlessLoop knownAbout(u32 loop) const {
    EndlessLoop latest;
    for (const EndlessLoop& known : options_.endlessLoops)
      if (known.exit == none ? known.loc == source_.insts[loop].loc : known.opener == loop)
        latest = known;
    return latest;
  }

  bool shouldUnroll(u32 id, Values initial, const Induction& induction) const {
    const Structure::RegionInfo& region = structure_.region(id);
    const Inst& loop = source_.insts[region.opener];
    if (region.firstContinue == none)
      return true;
    if (loop.hint().kind == Hint::Unroll) {
      if (options_.unrollsOnlyKnown)
        return endsWithin(builder_.module(), source_, structure_, id, map_, initial, blindGrowth);
      const EndlessLoop known = knownAbout(region.opener);
      return options_.unrollsMarked && (known.opener == none || known.exit != none);
    }
    if (loop.hint().kind == Hint::NoUnroll || !options_.reshapes)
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
  void unroll(u32 id, ValueList& values, const Induction& induction) {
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
        isKnownToEnd =
            endsWithin(builder_.module(), source_, structure_, id, map_, asSpan(values), u64{4} * largestBody);
        if (!isKnownToEnd)
          result_.endlessLoop = {loc, opener, known.exit == none ? target.neededExit : none, iteration - 1};
      }
      if (iteration == known.iteration)
        target.forcedExit = known.exit;
      else
        target.forcedExit = iteration == induction.mostContinues ? induction.finalExit : none;
      if (result_.endlessLoop)
        return builder_.unreachable();
      if (result_.body.size() > largestBody)
        diagnostics_.fatal(loc, "unrolling this loop makes more than {} instructions", largestBody);
      bindAll(opener + 1, asSpan(values));
      promoter_.openRegion(rangeOf(id));
      target.next = builder_.beginBlock();
      copyArm(firstInst);
      const Values next = promoter_.closeRegion();
      values.assign(next.begin(), next.end());
    }
    target.forcedExit = none;
  }

  bool flatten(u32 opener) {
    if (mapped(source_.operand(source_.insts[opener], 0)).isConstant())
      return false;
    const u32 common = findFlattenedJump(builder_.module(), source_, structure_, opener);
    if (common == none)
      return false;
    result_.reshaped = true;
    ValueList values = selectBetweenArms(opener, opener);
    if (const u32 id = structure_.regionOpenedBy(opener); structure_.isSelfContained(id))
      bindAll(structure_.region(id).end + 1, asSpan(values));
    else
      jump(source_.insts[common], values);
    return true;
  }

  /// These two follow the paths that `findFlattenedJump` approved, and give the operands of the common jump.
  ValueList selectBetweenArms(u32 opener, u32 root) {
    const Inst& branch = source_.insts[opener];
    ValueList values = speculate(opener + 1, root);
    const ValueList otherwise = speculate(structure_.region(structure_.regionOpenedBy(opener)).firstMarker + 1, root);
    builder_.setLocation(branch.loc);
    simplifier_.setPrecise(branch.precise || options_.allPrecise);
    for (size_t position = 0; position < values.size(); ++position) {
      Value operands[] = {mapped(source_.operand(branch, 0)), values[position], otherwise[position]};
      values[position] = simplifier_.make(Op::Select, builder_.typeOf(values[position]), 0, operands);
    }
    return values;
  }

  ValueList speculate(u32 at, u32 root) {
    while (true) {
      const Inst& inst = source_.insts[at];
      if (inst.op != Op::If && !isTerminator(inst.op)) {
        builder_.setLocation(inst.loc);
        copyInst(at++);
        continue;
      }
      const u32 id = inst.op == Op::If ? structure_.regionOpenedBy(at) : structure_.targetOf(inst);
      if (inst.op == Op::If && !structure_.isSelfContained(id))
        return selectBetweenArms(at, root);
      ValueList values = inst.op == Op::If ? selectBetweenArms(at, at) : operandsOf(inst);
      if (inst.op != Op::If && (inst.op != Op::Exit || inst.immediate < root || structure_.isSelfContained(id)))
        return values;
      bindAll(structure_.region(id).end + 1, asSpan(values));
      at = structure_.after(id);
    }
  }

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
};

} // namespace

Rebuilt rebuild(Module& module, const Body& source, const Structure& structure, const RebuildOptions& options,
                Diagnostics& diagnostics) {
  return Rebuilder(module, source, structure, options, diagnostics).run();
}

} // namespace dxilc::opt
