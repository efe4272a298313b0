#include "base/small_vector.h"
#include "opt/outcome.h"
#include "opt/passes.h"
#include "opt/splicer.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

/// A loop that starts with a test which its first iteration passes:
///
///     Loop  Param...  [Compare]  If (Exit the If; Exit the Loop)  body  Continue  End
struct TestedLoop {
  u32 opener;
  /// The Compare, if there is one, or else the If.
  u32 test;
  u32 exit;
  u32 bodyStart;
  u32 end;
};

class Rotator {
public:
  Rotator(Module& module, Body& body)
      : splicer_(module, body), source_(splicer_.source()), builder_(splicer_.builder()) {}

  void run(const std::vector<TestedLoop>& loops) {
    auto next = loops.begin();
    std::vector<const TestedLoop*> open;
    for (u32 at = 0; at < source_.size(); ++at) {
      if (next != loops.end() && at == next->test) {
        open.push_back(&*next++);
        splicer_.moveTo(at);
        splicer_.skipTo(open.back()->bodyStart);
        at = open.back()->bodyStart - 1;
      } else if (!open.empty() && at == open.back()->end - 1) {
        testAtEnd(*open.back());
        open.pop_back();
      } else {
        splicer_.copy(at);
      }
    }
  }

private:
  /// The test and the exit see the Params as the next iteration would.
  void testAtEnd(const TestedLoop& loop) {
    splicer_.moveTo(loop.end - 1);
    const SmallVector<Value> next = splicer_.operandsOf(source_.insts[loop.end - 1]);
    for (u32 position = 0; position < next.size(); ++position)
      splicer_.replace(loop.opener + 1 + position, next[position]);
    for (u32 at = loop.test; at < loop.bodyStart; ++at) {
      if (at == loop.exit || source_.insts[at].op != Op::Exit)
        splicer_.copy(at);
      else
        builder_.append(Op::Continue, {}, splicer_[Value::ofInst(loop.opener)].index(), asSpan(next));
    }
  }

  Splicer splicer_;
  const Body& source_;
  Builder& builder_;
};

std::optional<TestedLoop> matchTestedLoop(const Module& module, const Body& body, const Structure& structure, u32 id) {
  const Structure::RegionInfo& loop = structure.region(id);
  const u32 test = loop.opener + 1 + body.insts[loop.opener].operandCount;
  const u32 branch = body.insts[test].op == Op::Compare ? test + 1 : test;
  if (loop.firstContinue != loop.end - 1 || body.insts[branch].op != Op::If)
    return std::nullopt;
  const Structure::RegionInfo& guard = structure.region(structure.regionOpenedBy(branch));
  const Value condition = body.operand(body.insts[branch], 0);
  if (guard.end != branch + 4 || guard.exitCount != 1 || body.insts[guard.firstExit].operandCount != 0 ||
      !condition.isInst() || (branch != test && condition.index() != test))
    return std::nullopt;
  const bool staysIfTrue = guard.firstExit == branch + 1;
  const u32 exit = staysIfTrue ? branch + 3 : branch + 1;
  const Values next = body.operandsOf(body.insts[loop.firstContinue]);
  // The test may be neither of constants nor of undef, which DXIL allows in a phi but not in a comparison.
  if (std::ranges::any_of(next, [&](Value value) { return module.constants.isUndef(value); }) ||
      body.insts[exit].op != Op::Exit || outcomeOf(module, body, condition, loop.opener + 1, next) ||
      outcomeOf(module, body, condition, loop.opener + 1, body.operandsOf(body.insts[loop.opener])) != staysIfTrue ||
      (branch != test && structure.lastUse(test) > branch))
    return std::nullopt;
  return TestedLoop{loop.opener, test, exit, guard.end + 1, loop.end};
}

} // namespace

bool rotateLoops(Module& module, Body& body, const Structure& structure) {
  std::vector<TestedLoop> loops;
  for (u32 id = 1; id < structure.regionCount(); ++id)
    if (body.insts[structure.region(id).opener].op == Op::Loop)
      if (const std::optional<TestedLoop> loop = matchTestedLoop(module, body, structure, id))
        loops.push_back(*loop);
  if (!loops.empty())
    Rotator(module, body).run(loops);
  return !loops.empty();
}

} // namespace dxilc::opt
