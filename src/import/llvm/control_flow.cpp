#include "import/llvm/control_flow.h"

#include "import/flow/spills.h"
#include "import/flow/structurizer.h"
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

class BodyTranslator final : flow::Structurizer {
public:
  BodyTranslator(Context& context, Memory& memory, const FlowPlan& plan)
      : Structurizer(context.builder, context.arena, plan.regions()), context_(context), builder_(context.builder),
        plan_(plan), memory_(memory), spills_(plan.nodes().size()) {}

  void run() {
    receiveArguments(context_, memory_, plan_.function());
    placeBlocks();
  }

private:
  flow::Ending translateBlock(u32 node, Values phis) override {
    const llvm::BasicBlock& block = *plan_[node].block;
    for (const llvm::Instruction& instruction : llvm::make_range(block.begin(), block.getTerminator()->getIterator())) {
      context_.locator.moveTo(instruction);
      blaming(instruction, [&] {
        if (!llvm::isa<llvm::PHINode>(instruction))
          return define(instruction, translate(context_, memory_, instruction), node);
        const u32 count = context_.shapes.of(instruction.getType()).partCount();
        define(instruction, phis.first(count), node);
        phis = phis.subspan(count);
      });
    }
    flow::Ending ending;
    context_.locator.moveTo(*block.getTerminator());
    blaming(*block.getTerminator(), [&] { ending = translateTerminator(*block.getTerminator()); });
    return ending;
  }

  void addIncoming(u32 from, u32 to, flow::ValueList& parts) override {
    blaming(*plan_[from].block->getTerminator(), [&] {
      for (const llvm::PHINode& phi : plan_[to].block->phis()) {
        const Origin& origin =
            phi.getType()->isPointerTy() ? context_.pointers.originOf(&phi) : context_.pointers.contained();
        for (const Value part : context_.valueFor(phi.getIncomingValueForBlock(plan_[from].block), origin))
          parts.push_back(part);
      }
    });
  }

  void addUndefinedPhis(u32 node, flow::ValueList& parts) override {
    for (const llvm::PHINode& phi : plan_[node].block->phis())
      for (const Value part : undefinedLike(phi))
        parts.push_back(part);
  }

  ir::Hint loopHintOf(u32 header) override { return llvm_import::loopHintOf(plan_, header); }

  void enterLoop(u32 header) override {
    for (const llvm::Instruction* instruction : plan_[header].escaping)
      locals_[instruction] = flow::declareSpills(builder_, context_.arena, undefinedLike(*instruction));
  }

  void leaveLoop(u32 header) override {
    for (const auto& [value, parts] : spills_[header])
      context_.redirect(*value, parts);
  }

  void refuse(u32 node, const std::string& message) override { failAt(plan_[node].block->front(), message); }

  Values undefinedLike(const llvm::Instruction& instruction) {
    Values parts;
    blaming(instruction, [&] { parts = context_.undefined(context_.shapes.of(instruction.getType()).leaves); });
    return parts;
  }

  void define(const llvm::Instruction& instruction, Values parts, u32 node) {
    if (instruction.use_empty())
      return;
    context_.define(instruction, parts);
    if (const auto found = locals_.find(&instruction); found != locals_.end())
      spills_[plan_.regions()[node].loop].emplace_back(&instruction,
                                                       flow::spill(builder_, context_.arena, parts, found->second));
  }

  flow::Ending translateTerminator(const llvm::Instruction& terminator) {
    if (llvm::isa<llvm::ReturnInst, llvm::UnreachableInst>(terminator)) {
      // LLVM may run into `unreachable` only through undefined behaviour, and DXIL has no such instruction.
      returnToCaller(context_, memory_, terminator);
      return {};
    }
    if (!llvm::isa<llvm::BranchInst, llvm::SwitchInst>(terminator))
      fail("this instruction has no meaning in DXIL");
    if (terminator.getParent()->getUniqueSuccessor())
      return {};
    if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&terminator))
      return flow::Ending::branch(context_.scalarOf(branch->getCondition()), branchHintOf(*branch),
                                  plan_.numberOf(branch->getSuccessor(0)), plan_.numberOf(branch->getSuccessor(1)));
    return endingOf(llvm::cast<llvm::SwitchInst>(terminator));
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

  flow::Ending endingOf(const llvm::SwitchInst& choice) {
    const llvm::BasicBlock* otherwise = choice.getDefaultDest();
    flow::Ending ending{llvm::isa<llvm::UnreachableInst>(otherwise->front()) ? flow::none : plan_.numberOf(otherwise),
                        selectorOf(choice), branchHintOf(choice)};
    for (const auto& entry : choice.cases()) {
      const llvm::ConstantInt* label = entry.getCaseValue();
      const u32 number = label->getBitWidth() <= 32 ? static_cast<u32>(label->getZExtValue()) : entry.getCaseIndex();
      if (entry.getCaseSuccessor() != otherwise)
        ending.cases.push_back({plan_.numberOf(entry.getCaseSuccessor()), builder_.int32(number)});
    }
    return ending;
  }

  Context& context_;
  ir::Builder& builder_;
  const FlowPlan& plan_;
  Memory& memory_;
  HashMap<const llvm::Value*, Values> locals_;
  /// By header: its loop's own values that are used after it, and what later uses read.
  std::vector<std::vector<std::pair<const llvm::Value*, Values>>> spills_;
};

} // namespace

void translateBody(Context& context, Memory& memory, const FlowPlan& plan) {
  context.reserve(plan.instructionCount());
  memory.declareVariables();
  BodyTranslator(context, memory, plan).run();
}

} // namespace dxilc::llvm_import
