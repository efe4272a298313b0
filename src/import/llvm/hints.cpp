#include "import/llvm/hints.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

namespace dxilc::llvm_import {
namespace {

constexpr u32 mostUnrolledIterations = 256;
constexpr u32 deepestCounterExpression = 4;

bool hasLoopOption(const llvm::BasicBlock& latch, llvm::StringRef name) {
  const llvm::MDNode* loop = latch.getTerminator()->getMetadata(llvm::LLVMContext::MD_loop);
  return loop && llvm::any_of(loop->operands(), [&](const llvm::MDOperand& operand) {
           const auto* option = llvm::dyn_cast_or_null<llvm::MDNode>(operand);
           return option && option->getNumOperands() == 1 && option->getOperand(0).equalsStr(name);
         });
}

/// Runs the counters of a loop whose header has one way in and one way back.
class CounterRun {
public:
  CounterRun(const FlowPlan& plan, u32 header) : plan_(plan), header_(header), block_(*plan[header].block) {}

  bool ends(const llvm::BasicBlock* entry, const llvm::BasicBlock* latch) {
    advanceFrom(entry);
    for (u32 i = 0; i <= mostUnrolledIterations && !counters_.empty(); ++i) {
      if (leavesFrom(block_) || leavesFrom(*latch))
        return true;
      advanceFrom(latch);
    }
    return false;
  }

private:
  using Counters = llvm::SmallDenseMap<const llvm::Value*, llvm::Constant*>;

  void advanceFrom(const llvm::BasicBlock* previous) {
    Counters next;
    for (const llvm::PHINode& phi : block_.phis())
      if (llvm::Constant* value = evaluate(phi.getIncomingValueForBlock(previous), 0))
        next[&phi] = value;
    counters_ = std::move(next);
  }

  llvm::Constant* evaluate(llvm::Value* value, u32 depth) const {
    if (auto* known = llvm::dyn_cast<llvm::ConstantInt>(value))
      return known;
    if (!llvm::isa<llvm::BinaryOperator, llvm::ICmpInst, llvm::CastInst>(value) || depth == deepestCounterExpression)
      return counters_.lookup(value);
    auto* instruction = llvm::cast<llvm::Instruction>(value);
    llvm::SmallVector<llvm::Constant*, 2> operands;
    for (llvm::Value* operand : instruction->operand_values())
      if (!operands.emplace_back(evaluate(operand, depth + 1)))
        return nullptr;
    return llvm::dyn_cast_or_null<llvm::ConstantInt>(
        llvm::ConstantFoldInstOperands(instruction, operands, block_.getDataLayout()));
  }

  bool leavesFrom(const llvm::BasicBlock& block) const {
    const auto* branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
    const llvm::Constant* taken = branch && branch->isConditional() ? evaluate(branch->getCondition(), 0) : nullptr;
    return taken && !plan_.regions().isInside(plan_.numberOf(branch->getSuccessor(taken->isNullValue())), header_);
  }

  const FlowPlan& plan_;
  u32 header_;
  const llvm::BasicBlock& block_;
  Counters counters_;
};

} // namespace

ir::Hint branchHintOf(const llvm::Instruction& branch) {
  const llvm::MDNode* hint = branch.hasMetadata() ? branch.getMetadata("hlsl.controlflow.hint") : nullptr;
  const auto* kind = hint && hint->getNumOperands() == 2
                         ? llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(hint->getOperand(1))
                         : nullptr;
  if (!kind)
    return {};
  return kind->equalsInt(1) ? ir::Hint::Branch : kind->equalsInt(2) ? ir::Hint::Flatten : ir::Hint::None;
}

ir::Hint loopHintOf(const FlowPlan& plan, u32 header) {
  SmallVector<const llvm::BasicBlock*> entries, latches;
  for (const llvm::BasicBlock* block : llvm::predecessors(plan[header].block))
    if (const u32 number = plan.numberOf(block); number != FlowPlan::none)
      (number < header ? entries : latches).push_back(block);
  const auto isAskedTo = [&](llvm::StringRef option) {
    return llvm::any_of(latches, [&](const llvm::BasicBlock* latch) { return hasLoopOption(*latch, option); });
  };
  if (isAskedTo("llvm.loop.unroll.disable"))
    return ir::Hint::NoUnroll;
  const bool unrolls = (isAskedTo("llvm.loop.unroll.enable") || isAskedTo("llvm.loop.unroll.full")) &&
                       entries.size() == 1 && latches.size() == 1 &&
                       CounterRun(plan, header).ends(entries[0], latches[0]);
  return unrolls ? ir::Hint::Unroll : ir::Hint::None;
}

} // namespace dxilc::llvm_import
