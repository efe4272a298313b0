#include "import/llvm/control_flow.h"

#include "import/llvm/exports.h"
#include "import/llvm/flow_plan.h"
#include "import/llvm/hints.h"
#include "import/llvm/instructions.h"
#include "import/llvm/unsupported.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

namespace dxilc::llvm_import {
namespace {

constexpr u32 deepestNesting = 2000;

/// Each jump becomes an exit, a continue, or the code of its target. It carries the values of the target's phis.
class BodyTranslator {
public:
  BodyTranslator(Context& context, Memory& memory, const FlowPlan& plan)
      : context_(context), builder_(context.builder), plan_(plan), memory_(memory), exits_(plan.nodes().size()),
        loops_(plan.nodes().size()) {}

  void run() {
    receiveArguments(context_, memory_, plan_.function());
    follow({0, {}});
  }

private:
  /// A block whose code comes next, with the values of its phis.
  struct Step {
    u32 node = FlowPlan::none;
    Values incoming;
  };

  struct Arm {
    const llvm::BasicBlock* target;
    SmallVector<Value> labels;
  };

  struct OpenLoop {
    ir::Region region;
    /// Its own values that are used after it, and what later uses read: locals, or constants.
    std::vector<std::pair<const llvm::Value*, Values>> spills;
    /// The exits that its code jumps to. Constant conditions may rule out others, and the values that those use.
    SmallVector<u32, 2> takenExits;
  };

  void follow(Step step) {
    while (step.node != FlowPlan::none && builder_.isReachable()) {
      if (++depth_ > deepestNesting)
        failAt(plan_[step.node].block->front(),
               fmt::format("control flow is nested more than {} deep", deepestNesting));
      step = plan_.isHeader(step.node) ? placeLoop(step) : placeBlock(step);
      --depth_;
    }
  }

  /// Opens a Block for each of the nodes but the first, which follows the region that the caller opens next.
  void openBlocksFor(std::span<const u32> nodes) {
    for (size_t i = nodes.size(); i-- > 1;)
      exits_[nodes[i]] = builder_.beginBlock();
  }

  void leadTo(std::span<const u32> nodes, ir::Region region) {
    if (!nodes.empty())
      exits_[nodes.front()] = region;
  }

  /// Ends the innermost region and the Blocks around it, with each node's code after its own.
  Step closeInto(std::span<const u32> nodes) {
    Values results = context_.arena.copy(builder_.end());
    if (nodes.empty())
      return {};
    for (const u32 node : nodes.first(nodes.size() - 1)) {
      follow({node, results});
      results = context_.arena.copy(builder_.end());
    }
    return {nodes.back(), results};
  }

  /// A loop that goes on to several places has one way out, followed by tests of which was meant. Drivers that must
  /// recover structured flow fail on some other shapes.
  bool funnels(u32 loop) const { return plan_[loop].exits.size() > 1; }

  Step placeLoop(const Step& step) {
    const FlowPlan::Node& header = plan_[step.node];
    const std::span<const u32> followers = asSpan(header.followers);
    openBlocksFor(followers);
    if (funnels(step.node) && !followers.empty())
      leadTo(followers, builder_.beginBlock());
    OpenLoop& loop = loops_[step.node];
    loop.region = builder_.beginLoop(loopHintOf(plan_, step.node), step.incoming);
    if (!funnels(step.node))
      leadTo(followers, loop.region);
    for (const llvm::Instruction* instruction : header.escaping)
      blaming(*instruction, [&] { declareLocalsFor(*instruction); });

    const Values params =
        context_.generate(step.incoming.size(), [&](u32 i) { return builder_.param(loop.region, i); });
    follow(placeBlock({step.node, params}));
    for (const auto& [value, parts] : loop.spills)
      context_.redirect(*value, parts);
    if (!funnels(step.node))
      return closeInto(followers);
    leaveFunnel(header, asSpan(loop.takenExits));
    return followers.empty() ? Step() : closeInto(followers);
  }

  Values undefinedPhisOf(u32 node) {
    SmallVector<Value, 16> values;
    for (const llvm::PHINode& phi : plan_[node].block->phis())
      for (const Value part : context_.undefined(context_.shapes.of(phi.getType()).leaves))
        values.push_back(part);
    return context_.arena.copy(values);
  }

  /// The loop's results are, for each of its exits, the values of the phis and whether it was taken.
  void enterFunnel(u32 loop, u32 target, Values incoming) {
    SmallVector<Value, 16> results;
    for (const u32 exit : plan_[loop].exits) {
      for (const Value part : exit == target ? incoming : undefinedPhisOf(exit))
        results.push_back(part);
      results.push_back(builder_.boolean(exit == target));
    }
    if (builder_.isReachable())
      loops_[loop].takenExits.push_back(target);
    builder_.exit(loops_[loop].region, asSpan(results));
  }

  void leaveFunnel(const FlowPlan::Node& header, std::span<const u32> taken) {
    Values results = context_.arena.copy(builder_.end());
    for (size_t i = header.exits.size(); i-- > 0 && builder_.isReachable();) {
      const Values own = results.last(undefinedPhisOf(header.exits[i]).size() + 1);
      results = results.first(results.size() - own.size());
      if (!llvm::is_contained(taken, header.exits[i]))
        continue;
      builder_.beginIf(header.exits[i] == std::ranges::min(taken) ? builder_.boolean(true) : own.back());
      goTo(header.exits[i], header.outerLoop, own.first(own.size() - 1));
      builder_.end();
    }
  }

  /// Jumps from within a loop, or from none, to a block that is not inline.
  void goTo(u32 target, u32 loop, Values incoming) {
    for (; loop != FlowPlan::none && !plan_.isInside(target, loop); loop = plan_[loop].outerLoop)
      if (funnels(loop))
        return enterFunnel(loop, target, incoming);
    if (target == loop)
      builder_.continueLoop(loops_[target].region, incoming);
    else
      builder_.exit(exits_[target], incoming);
  }

  Step placeBlock(Step step) {
    const llvm::BasicBlock& block = *plan_[step.node].block;
    for (const llvm::Instruction& instruction : llvm::make_range(block.begin(), block.getTerminator()->getIterator())) {
      context_.locator.moveTo(instruction);
      blaming(instruction, [&] {
        if (!llvm::isa<llvm::PHINode>(instruction))
          return define(instruction, translate(context_, memory_, instruction), step.node);
        const u32 count = context_.shapes.of(instruction.getType()).partCount();
        define(instruction, step.incoming.first(count), step.node);
        step.incoming = step.incoming.subspan(count);
      });
    }
    Step next;
    context_.locator.moveTo(*block.getTerminator());
    blaming(*block.getTerminator(), [&] { next = placeTerminator(step.node); });
    return next;
  }

  /// A value may not simply be used after its loop, so it goes through locals, which the optimiser promotes.
  void declareLocalsFor(const llvm::Instruction& instruction) {
    const Values parts = context_.undefined(context_.shapes.of(instruction.getType()).leaves);
    locals_[&instruction] = context_.generate(parts.size(), [&](u32 i) {
      return Value::ofObject(builder_.declare({ir::Storage::Local, builder_.typeOf(parts[i])}));
    });
  }

  void define(const llvm::Instruction& instruction, Values parts, u32 node) {
    if (instruction.use_empty())
      return;
    context_.define(instruction, parts);
    const auto found = locals_.find(&instruction);
    if (found == locals_.end())
      return;
    const Values locals = found->second;
    loops_[plan_[node].loop].spills.emplace_back(&instruction, context_.generate(parts.size(), [&](u32 i) {
      if (parts[i].isConstant())
        return parts[i];
      builder_.store(ir::ObjectId{locals[i].index()}, builder_.int32(0), parts[i]);
      return locals[i];
    }));
  }

  Step jump(u32 from, const llvm::BasicBlock* target) {
    if (!builder_.isReachable())
      return {};
    SmallVector<Value, 16> values;
    for (const llvm::PHINode& phi : target->phis()) {
      const Origin& origin =
          phi.getType()->isPointerTy() ? context_.pointers.originOf(&phi) : context_.pointers.contained();
      for (const Value part : context_.valueFor(phi.getIncomingValueForBlock(plan_[from].block), origin))
        values.push_back(part);
    }
    const u32 to = plan_.numberOf(target);
    if (to > from && plan_[to].isInline)
      return {to, context_.arena.copy(values)};
    goTo(to, plan_[from].loop, asSpan(values));
    return {};
  }

  Step placeTerminator(u32 node) {
    const llvm::Instruction& terminator = *plan_[node].block->getTerminator();
    if (llvm::isa<llvm::ReturnInst, llvm::UnreachableInst>(terminator)) {
      // LLVM may run into `unreachable` only through undefined behaviour, and DXIL has no such instruction.
      returnToCaller(context_, memory_, terminator);
      return {};
    }
    if (!llvm::isa<llvm::BranchInst, llvm::SwitchInst>(terminator))
      fail("this instruction has no meaning in DXIL");
    if (const llvm::BasicBlock* only = terminator.getParent()->getUniqueSuccessor())
      return jump(node, only);
    if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&terminator))
      return placeBranch(node, *branch);
    return placeSwitch(node, llvm::cast<llvm::SwitchInst>(terminator));
  }

  /// How much of the function would be in an arm that goes there.
  u32 weightOfArm(u32 from, const llvm::BasicBlock* target) const {
    const u32 to = plan_.numberOf(target);
    return to <= from ? 1 : plan_[to].isInline ? 1 + plan_[to].weight : 0;
  }

  Step placeBranch(u32 node, const llvm::BranchInst& branch) {
    const Value condition = context_.scalarOf(branch.getCondition());
    const llvm::BasicBlock *ifTrue = branch.getSuccessor(0), *ifFalse = branch.getSuccessor(1);
    const std::span<const u32> merges = asSpan(plan_[node].merges);
    openBlocksFor(merges);
    leadTo(merges, builder_.beginIf(condition, branchHintOf(branch)));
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

  /// A selector of more than 32 bits is replaced by the position of its case.
  Value selectorOf(const llvm::SwitchInst& choice) {
    const Integer selector = context_.integerOf(choice.getCondition());
    if (selector.width <= 32)
      return context_.integers.resize(selector, 32).value();
    Value position = builder_.int32(~0U);
    for (const auto& entry : choice.cases()) {
      const Value matches =
          context_.integers.compare(Predicate::Eq, selector, context_.integerOf(entry.getCaseValue()));
      position = builder_.select(matches, builder_.int32(entry.getCaseIndex()), position);
    }
    return position;
  }

  /// The last is the default, and takes the place of one that is unreachable.
  std::vector<Arm> armsOf(const llvm::SwitchInst& choice) {
    std::vector<std::pair<u32, Value>> cases;
    for (const auto& entry : choice.cases()) {
      const llvm::ConstantInt* label = entry.getCaseValue();
      const u32 number = label->getBitWidth() <= 32 ? static_cast<u32>(label->getZExtValue()) : entry.getCaseIndex();
      if (entry.getCaseSuccessor() != choice.getDefaultDest())
        cases.emplace_back(plan_.numberOf(entry.getCaseSuccessor()), builder_.int32(number));
    }
    llvm::stable_sort(cases, llvm::less_first());
    std::vector<Arm> arms;
    for (const auto& [target, label] : cases) {
      if (arms.empty() || arms.back().target != plan_[target].block)
        arms.push_back({plan_[target].block, {}});
      arms.back().labels.push_back(label);
    }
    if (!llvm::isa<llvm::UnreachableInst>(choice.getDefaultDest()->front()))
      arms.push_back({choice.getDefaultDest(), {}});
    return arms;
  }

  Step placeSwitch(u32 node, const llvm::SwitchInst& choice) {
    const Value selector = selectorOf(choice);
    const std::vector<Arm> arms = armsOf(choice);
    const std::span<const Arm> cases = std::span(arms).first(arms.size() - 1);
    const std::span<const u32> merges = asSpan(plan_[node].merges);
    const auto staysInside = [&](const Arm& arm) {
      const u32 target = plan_.numberOf(arm.target);
      return target > node && plan_[target].dominator == node && plan_.isInside(target, plan_[node].loop);
    };
    openBlocksFor(merges);
    if (llvm::all_of(arms, staysInside)) {
      leadTo(merges, builder_.beginSwitch(selector, branchHintOf(choice)));
      for (const Arm& arm : cases) {
        builder_.beginCase(asSpan(arm.labels));
        follow(jump(node, arm.target));
      }
      builder_.beginDefault();
    } else {
      // Drivers that must recover structured flow fail on a case that leads straight out of its switch.
      leadTo(merges, builder_.beginBlock());
      for (const Arm& arm : cases) {
        builder_.beginIf(isAnyOf(selector, asSpan(arm.labels)));
        follow(jump(node, arm.target));
        builder_.end();
      }
    }
    follow(jump(node, arms.back().target));
    return closeInto(merges);
  }

  Value isAnyOf(Value selector, Values labels) {
    Value result = builder_.compare(Predicate::Eq, selector, labels.front());
    for (const Value label : labels.subspan(1))
      result = builder_.binary(Op::Or, result, builder_.compare(Predicate::Eq, selector, label));
    return result;
  }

  Context& context_;
  ir::Builder& builder_;
  const FlowPlan& plan_;
  Memory& memory_;
  /// By node: the region that it comes after.
  std::vector<ir::Region> exits_;
  /// By header.
  std::vector<OpenLoop> loops_;
  HashMap<const llvm::Value*, Values> locals_;
  u32 depth_ = 0;
};

} // namespace

void translateBody(Context& context, Memory& memory, const FlowPlan& plan) {
  context.reserve(plan.instructionCount());
  memory.declareVariables();
  BodyTranslator(context, memory, plan).run();
  context.locator.finish();
}

} // namespace dxilc::llvm_import
