#include "llvm_import/control_flow.h"

#include "llvm_import/flow_plan.h"
#include "llvm_import/instructions.h"
#include "llvm_import/unsupported.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

namespace dxilc::llvm_import {
namespace {

constexpr u32 deepestNesting = 2000;

ir::Hint branchHintOf(const llvm::Instruction& branch) {
  const llvm::MDNode* hint = branch.hasMetadata() ? branch.getMetadata("hlsl.controlflow.hint") : nullptr;
  const auto* kind = hint && hint->getNumOperands() == 2
                         ? llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(hint->getOperand(1))
                         : nullptr;
  return {kind && kind->equalsInt(1)   ? ir::Hint::Branch
          : kind && kind->equalsInt(2) ? ir::Hint::Flatten
                                       : ir::Hint::None};
}

/// A request to unroll is for LLVM's optimiser, and so is not passed on.
ir::Hint loopHintOf(const llvm::BasicBlock& header) {
  for (const llvm::BasicBlock* latch : llvm::predecessors(&header)) {
    const llvm::MDNode* loop = latch->getTerminator()->getMetadata(llvm::LLVMContext::MD_loop);
    for (u32 i = 1; loop && i < loop->getNumOperands(); ++i)
      if (const auto* option = llvm::dyn_cast_or_null<llvm::MDNode>(loop->getOperand(i));
          option && option->getNumOperands() == 1 && option->getOperand(0).equalsStr("llvm.loop.unroll.disable"))
        return {ir::Hint::NoUnroll};
  }
  return {};
}

/// Each jump becomes an exit, a continue, or the code of its target. It carries the values of the target's phis.
class BodyTranslator {
public:
  BodyTranslator(Context& context, const FlowPlan& plan)
      : context_(context), builder_(context.builder), plan_(plan), memory_(context, plan), exits_(plan.nodes().size()),
        loops_(plan.nodes().size()) {}

  void run() { follow({0, {}}); }

private:
  /// A block whose code comes next, with the values of its phis.
  struct Step {
    u32 node = FlowPlan::none;
    Values incoming;
  };

  /// A value that is used after its loop, and the locals that hold its parts.
  struct Spill {
    const llvm::Value* value;
    Values objects;
  };

  struct OpenLoop {
    ir::Region region;
    std::vector<Spill> spills;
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

  Step placeLoop(const Step& step) {
    const std::span<const u32> followers = asSpan(plan_[step.node].followers);
    openBlocksFor(followers);
    OpenLoop& loop = loops_[step.node];
    loop.region = builder_.beginLoop(loopHintOf(*plan_[step.node].block), step.incoming);
    leadTo(followers, loop.region);
    follow(placeBlock(
        {step.node, context_.generate(step.incoming.size(), [&](u32 i) { return builder_.param(loop.region, i); })}));
    for (const Spill& spill : loop.spills)
      context_.redirect(*spill.value, spill.objects);
    return closeInto(followers);
  }

  Step placeBlock(Step step) {
    const llvm::BasicBlock& block = *plan_[step.node].block;
    for (const llvm::Instruction& instruction : llvm::make_range(block.begin(), block.getTerminator()->getIterator())) {
      blaming(instruction, [&] {
        if (!llvm::isa<llvm::PHINode>(instruction))
          return define(instruction, translate(context_, memory_, instruction), step.node);
        const u32 count = context_.shapes.of(instruction.getType()).partCount();
        define(instruction, step.incoming.first(count), step.node);
        step.incoming = step.incoming.subspan(count);
      });
    }
    Step next;
    blaming(*block.getTerminator(), [&] { next = placeTerminator(step.node); });
    return next;
  }

  bool isUsedOutside(const llvm::Instruction& instruction, u32 loop) const {
    return llvm::any_of(instruction.uses(), [&](const llvm::Use& use) {
      const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
      const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
      const u32 node = plan_.numberOf(phi ? phi->getIncomingBlock(use) : user->getParent());
      return node != FlowPlan::none && !plan_.isInside(node, loop);
    });
  }

  /// A value may not simply be used after its loop, so it goes through a local, which the optimiser promotes.
  void define(const llvm::Instruction& instruction, Values parts, u32 node) {
    if (instruction.use_empty())
      return;
    context_.define(instruction, parts);
    const u32 loop = plan_[node].loop;
    if (loop == FlowPlan::none || !isUsedOutside(instruction, loop))
      return;
    const Values objects = context_.generate(parts.size(), [&](u32 i) {
      if (parts[i].isConstant())
        return parts[i];
      const ir::ObjectId local = builder_.declare({ir::Storage::Local, builder_.typeOf(parts[i])});
      builder_.store(local, builder_.int32(0), parts[i]);
      return Value::ofObject(local);
    });
    loops_[loop].spills.push_back({&instruction, objects});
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
    if (to <= from)
      builder_.continueLoop(loops_[to].region, asSpan(values));
    else if (!plan_[to].isInline)
      builder_.exit(exits_[to], asSpan(values));
    else
      return {to, context_.arena.copy(values)};
    return {};
  }

  Step placeTerminator(u32 node) {
    const llvm::Instruction& terminator = *plan_[node].block->getTerminator();
    if (llvm::isa<llvm::ReturnInst, llvm::UnreachableInst>(terminator)) {
      // LLVM may run into `unreachable` only through undefined behaviour, and DXIL has no such instruction.
      builder_.ret();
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

  Step placeSwitch(u32 node, const llvm::SwitchInst& choice) {
    std::vector<std::pair<u32, Value>> cases;
    for (const auto& entry : choice.cases()) {
      const llvm::ConstantInt* label = entry.getCaseValue();
      const u32 number = label->getBitWidth() <= 32 ? static_cast<u32>(label->getZExtValue()) : entry.getCaseIndex();
      cases.emplace_back(plan_.numberOf(entry.getCaseSuccessor()), builder_.int32(number));
    }
    llvm::stable_sort(cases, llvm::less_first());
    const bool isExhaustive = llvm::isa<llvm::UnreachableInst>(choice.getDefaultDest()->front());
    const u32 fallback = isExhaustive ? cases.back().first : plan_.numberOf(choice.getDefaultDest());

    const Value selector = selectorOf(choice);
    const std::span<const u32> merges = asSpan(plan_[node].merges);
    openBlocksFor(merges);
    leadTo(merges, builder_.beginSwitch(selector, branchHintOf(choice)));
    for (size_t next = 0; next < cases.size();) {
      const u32 target = cases[next].first;
      SmallVector<Value> labels;
      for (; next < cases.size() && cases[next].first == target; ++next)
        labels.push_back(cases[next].second);
      if (target == fallback)
        continue;
      builder_.beginCase(asSpan(labels));
      follow(jump(node, plan_[target].block));
    }
    builder_.beginDefault();
    follow(jump(node, plan_[fallback].block));
    return closeInto(merges);
  }

  Context& context_;
  ir::Builder& builder_;
  const FlowPlan& plan_;
  Memory memory_;
  /// By node: the region that it comes after.
  std::vector<ir::Region> exits_;
  /// By header.
  std::vector<OpenLoop> loops_;
  u32 depth_ = 0;
};

} // namespace

void translateBody(Context& context, const FlowPlan& plan) {
  context.pointers.analyse(plan);
  BodyTranslator(context, plan).run();
}

} // namespace dxilc::llvm_import
