#include "import/flow/structurizer.h"

#include "base/format.h"
#include "base/nesting.h"

#include <algorithm>

namespace dxilc::flow {

using ir::Value;
using ir::Values;

void Structurizer::follow(Step step) {
  constexpr u32 deepestNesting = nestingLimit(2000, 500);
  while (step.node != none && builder_.isReachable()) {
    if (++depth_ > deepestNesting)
      refuse(step.node, fmt::format("control flow is nested more than {} deep", deepestNesting));
    step = plan_.isHeader(step.node) ? placeLoop(step) : placeBlock(step);
    --depth_;
  }
}

/// Opens a Block for each of the nodes but the first, which follows the region that the caller opens next.
void Structurizer::openBlocksFor(std::span<const u32> nodes) {
  for (size_t i = nodes.size(); i-- > 1;)
    exits_[nodes[i]] = builder_.beginBlock();
}

void Structurizer::leadTo(std::span<const u32> nodes, ir::Region region) {
  if (!nodes.empty())
    exits_[nodes.front()] = region;
}

/// Ends the innermost region and the Blocks around it, with each node's code after its own.
Structurizer::Step Structurizer::closeInto(std::span<const u32> nodes) {
  Values results = arena_.copy(builder_.end());
  if (nodes.empty())
    return {};
  for (const u32 node : nodes.first(nodes.size() - 1)) {
    follow({node, results});
    results = arena_.copy(builder_.end());
  }
  return {nodes.back(), results};
}

/// A loop that goes on to several places has one way out, followed by tests of which was meant. Drivers that must
/// recover structured flow fail on some other shapes.
bool Structurizer::funnels(u32 loop) const { return plan_[loop].exits.size() > 1; }

Structurizer::Step Structurizer::placeLoop(const Step& step) {
  const Plan::Node& header = plan_[step.node];
  const std::span<const u32> followers = asSpan(header.followers);
  openBlocksFor(followers);
  if (funnels(step.node) && !followers.empty())
    leadTo(followers, builder_.beginBlock());
  OpenLoop& loop = loops_[step.node];
  loop.region = builder_.beginLoop(loopHintOf(step.node), step.incoming);
  if (!funnels(step.node))
    leadTo(followers, loop.region);
  enterLoop(step.node);

  const std::span<Value> params = arena_.array<Value>(step.incoming.size());
  for (u32 i = 0; i < params.size(); ++i)
    params[i] = builder_.param(loop.region, i);
  follow(placeBlock({step.node, params}));
  leaveLoop(step.node);
  if (!funnels(step.node))
    return closeInto(followers);
  leaveFunnel(header, asSpan(loop.takenExits));
  return followers.empty() ? Step() : closeInto(followers);
}

/// The loop's results are, for each of its exits, the values of the phis and whether it was taken.
void Structurizer::enterFunnel(u32 loop, u32 target, Values incoming) {
  ValueList results;
  for (const u32 exit : plan_[loop].exits) {
    if (exit == target)
      results.insert(results.end(), incoming.begin(), incoming.end());
    else
      addUndefinedPhis(exit, results);
    results.push_back(builder_.boolean(exit == target));
  }
  if (builder_.isReachable())
    loops_[loop].takenExits.push_back(target);
  builder_.exit(loops_[loop].region, asSpan(results));
}

void Structurizer::leaveFunnel(const Plan::Node& header, std::span<const u32> taken) {
  Values results = arena_.copy(builder_.end());
  for (size_t i = header.exits.size(); i-- > 0 && builder_.isReachable();) {
    ValueList phis;
    addUndefinedPhis(header.exits[i], phis);
    const Values own = results.last(phis.size() + 1);
    results = results.first(results.size() - own.size());
    if (std::ranges::find(taken, header.exits[i]) == taken.end())
      continue;
    builder_.beginIf(header.exits[i] == std::ranges::min(taken) ? builder_.boolean(true) : own.back());
    goTo(header.exits[i], header.outerLoop, own.first(phis.size()));
    builder_.end();
  }
}

/// Jumps from within a loop, or from none, to a block that is not inline.
void Structurizer::goTo(u32 target, u32 loop, Values incoming) {
  for (; loop != none && !plan_.isInside(target, loop); loop = plan_[loop].outerLoop)
    if (funnels(loop))
      return enterFunnel(loop, target, incoming);
  if (target == loop)
    builder_.continueLoop(loops_[target].region, incoming);
  else
    builder_.exit(exits_[target], incoming);
}

Structurizer::Step Structurizer::jump(u32 from, u32 to) {
  if (!builder_.isReachable())
    return {};
  ValueList values;
  addIncoming(from, to, values);
  if (to > from && plan_[to].isInline)
    return {to, arena_.copy(values)};
  goTo(to, plan_[from].loop, asSpan(values));
  return {};
}

Structurizer::Step Structurizer::placeBlock(const Step& step) {
  Ending ending = translateBlock(step.node, step.incoming);
  const SmallVector<u32, 2>& successors = plan_[step.node].successors;
  if (successors.empty() || !builder_.isReachable())
    return {};
  if (std::all_of(successors.begin(), successors.end(), [&](u32 next) { return next == successors.front(); }))
    return jump(step.node, successors.front());
  return builder_.typeOf(ending.selector) == ir::Scalar::Bool ? placeBranch(step.node, ending)
                                                              : placeSwitch(step.node, ending);
}

/// How much of the function would be in an arm that goes there.
u32 Structurizer::weightOfArm(u32 from, u32 to) const {
  return to <= from ? 1 : plan_[to].isInline ? 1 + plan_[to].weight : 0;
}

Structurizer::Step Structurizer::placeBranch(u32 node, const Ending& branch) {
  const u32 ifTrue = branch.cases.front().target, ifFalse = branch.otherwise;
  const std::span<const u32> merges = asSpan(plan_[node].merges);
  openBlocksFor(merges);
  leadTo(merges, builder_.beginIf(branch.selector, branch.hint));
  if (!merges.empty()) {
    follow(jump(node, ifTrue));
    builder_.beginElse();
    follow(jump(node, ifFalse));
    return closeInto(merges);
  }
  // The arms never meet here, so the larger one comes after the region, and a chain of tests stays flat.
  const bool nestsFalse = weightOfArm(node, ifFalse) < weightOfArm(node, ifTrue);
  if (nestsFalse)
    builder_.beginElse();
  follow(jump(node, nestsFalse ? ifFalse : ifTrue));
  builder_.end();
  return jump(node, nestsFalse ? ifTrue : ifFalse);
}

/// The last is the default, and takes the place of one that is unreachable.
std::vector<Structurizer::Arm> Structurizer::armsOf(Ending& choice) {
  std::ranges::stable_sort(asSpan(choice.cases), {}, &Ending::Case::target);
  std::vector<Arm> arms;
  for (const auto& [target, label] : choice.cases) {
    if (target == choice.otherwise)
      continue;
    if (arms.empty() || arms.back().target != target)
      arms.push_back({target, {}});
    arms.back().labels.push_back(label);
  }
  if (choice.otherwise != none)
    arms.push_back({choice.otherwise, {}});
  return arms;
}

Structurizer::Step Structurizer::placeSwitch(u32 node, Ending& choice) {
  const std::vector<Arm> arms = armsOf(choice);
  const std::span<const Arm> cases = std::span(arms).first(arms.size() - 1);
  const std::span<const u32> merges = asSpan(plan_[node].merges);
  const auto staysInside = [&](const Arm& arm) {
    return arm.target > node && plan_[arm.target].dominator == node && plan_.isInside(arm.target, plan_[node].loop);
  };
  openBlocksFor(merges);
  if (std::ranges::all_of(arms, staysInside)) {
    leadTo(merges, builder_.beginSwitch(choice.selector, choice.hint));
    for (const Arm& arm : cases) {
      builder_.beginCase(asSpan(arm.labels));
      follow(jump(node, arm.target));
    }
    builder_.beginDefault();
  } else {
    // Drivers that must recover structured flow fail on a case that leads straight out of its switch.
    leadTo(merges, builder_.beginBlock());
    for (const Arm& arm : cases) {
      builder_.beginIf(isAnyOf(choice.selector, asSpan(arm.labels)));
      follow(jump(node, arm.target));
      builder_.end();
    }
  }
  follow(jump(node, arms.back().target));
  return closeInto(merges);
}

Value Structurizer::isAnyOf(Value selector, Values labels) {
  Value result = builder_.compare(ir::Predicate::Eq, selector, labels.front());
  for (const Value label : labels.subspan(1))
    result = builder_.binary(ir::Op::Or, result, builder_.compare(ir::Predicate::Eq, selector, label));
  return result;
}

} // namespace dxilc::flow
