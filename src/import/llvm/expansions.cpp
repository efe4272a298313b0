#include "import/llvm/expansions.h"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Scalar/LowerMatrixIntrinsics.h>

namespace dxilc::llvm_import {
namespace {

void expandMatrices(llvm::Function& function) {
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::TargetIRAnalysis(); });
  llvm::LowerMatrixIntrinsicsPass(/*Minimal=*/true).run(function, analyses);
}

void splitIntoLanes(llvm::GetElementPtrInst& gep, unsigned laneCount) {
  llvm::IRBuilder<> builder(&gep);
  llvm::Value* pointers = llvm::PoisonValue::get(gep.getType());
  for (unsigned lane = 0; lane < laneCount; ++lane) {
    llvm::SmallVector<llvm::Value*> operands;
    for (llvm::Value* operand : gep.operand_values())
      operands.push_back(operand->getType()->isVectorTy() ? builder.CreateExtractElement(operand, lane) : operand);
    llvm::Value* pointer =
        builder.CreateGEP(gep.getSourceElementType(), operands.front(), llvm::ArrayRef(operands).drop_front());
    pointers = builder.CreateInsertElement(pointers, pointer, lane);
  }
  gep.replaceAllUsesWith(pointers);
  gep.eraseFromParent();
}

} // namespace

void expandCompoundInstructions(llvm::Function& function) {
  bool hasMatrices = false;
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
      hasMatrices |= call->getCalledFunction()->getName().starts_with("llvm.matrix.");
    else if (auto* gep = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction))
      if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(gep->getType()))
        splitIntoLanes(*gep, vector->getNumElements());
  }
  if (hasMatrices)
    expandMatrices(function);
}

} // namespace dxilc::llvm_import
