#include "import/llvm/expansions.h"

#include "import/llvm/shape.h"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/ValueTracking.h>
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

/// LLVM copies a small struct as one integer, even if it holds handles.
bool copiesHandles(const llvm::LoadInst& load) {
  const llvm::Value* object = llvm::getUnderlyingObject(load.getPointerOperand());
  const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(object);
  const auto* local = llvm::dyn_cast<llvm::AllocaInst>(object);
  return load.getType()->isIntegerTy() && load.getType()->getIntegerBitWidth() % 32 == 0 && (global || local) &&
         !holdsOnlyNumbers(global ? global->getValueType() : local->getAllocatedType()) &&
         llvm::all_of(load.users(), llvm::IsaPred<llvm::StoreInst>);
}

/// A memcpy moves its bytes as what they are declared to be.
void copyThroughMemory(llvm::LoadInst& load) {
  llvm::IRBuilder<> builder(&load.getFunction()->getEntryBlock().front());
  const u64 size = load.getType()->getIntegerBitWidth() / 8;
  llvm::Value* copy = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), size));
  builder.SetInsertPoint(&load);
  builder.CreateMemCpy(copy, {}, load.getPointerOperand(), load.getAlign(), size);
  for (llvm::User* user : llvm::make_early_inc_range(load.users())) {
    auto* store = llvm::cast<llvm::StoreInst>(user);
    builder.SetInsertPoint(store);
    builder.CreateMemCpy(store->getPointerOperand(), store->getAlign(), copy, {}, size);
    store->eraseFromParent();
  }
  load.eraseFromParent();
}

} // namespace

void expandCompoundInstructions(llvm::Function& function) {
  bool hasMatrices = false;
  std::vector<llvm::LoadInst*> copies;
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
      hasMatrices |= call->getCalledFunction()->getName().starts_with("llvm.matrix.");
    else if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction); load && copiesHandles(*load))
      copies.push_back(load);
    else if (auto* gep = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction))
      if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(gep->getType()))
        splitIntoLanes(*gep, vector->getNumElements());
  }
  for (llvm::LoadInst* load : copies)
    copyThroughMemory(*load);
  if (hasMatrices)
    expandMatrices(function);
}

} // namespace dxilc::llvm_import
