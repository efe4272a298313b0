#include "import/llvm/tokens.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace dxilc::llvm_import {

void repairTokens(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    auto* token = llvm::dyn_cast<llvm::ConvergenceControlInst>(&instruction);
    if (token && token->isEntry()) {
      // The code that initialises globals may have been put before it.
      if (llvm::BasicBlock& start = function.getEntryBlock(); token != &start.front())
        token->moveBefore(start, start.begin());
    } else if (token && llvm::isa_and_nonnull<llvm::UndefValue>(token->getConvergenceControlToken())) {
      // The loop around its own has been removed.
      llvm::IRBuilder<> builder(token);
      token->replaceAllUsesWith(builder.CreateIntrinsic(llvm::Intrinsic::experimental_convergence_anchor, {}));
      token->eraseFromParent();
    }
  }
  // What is left of a loop that runs once may have been merged with the code before it.
  separateTokens(function);
}

void separateTokens(llvm::Function& function) {
  std::vector<llvm::Instruction*> starts;
  for (llvm::BasicBlock& block : function) {
    const llvm::Value* current = nullptr;
    for (llvm::Instruction& instruction : block) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      const llvm::Value* token = call ? call->getConvergenceControlToken() : nullptr;
      if (token && current && (token != current || instruction.getType()->isTokenTy()))
        starts.push_back(&instruction);
      current = instruction.getType()->isTokenTy() ? &instruction : token ? token : current;
    }
  }
  for (llvm::Instruction* start : llvm::reverse(starts))
    start->getParent()->splitBasicBlock(start);
}

} // namespace dxilc::llvm_import
