#include "import/llvm/needed_types.h"

#include "import/llvm/entry_points.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace dxilc::llvm_import {
namespace {

bool is16Bit(const llvm::Type* type) { return type->isHalfTy() || type->isIntegerTy(16); }
bool isOfHalves(const llvm::Value* value) { return value->getType()->getScalarType()->isHalfTy(); }
bool isOver32Bits(const llvm::Type* type) { return type->isIntegerTy() && type->getIntegerBitWidth() > 32; }

bool contains(const llvm::Type* type, bool (*isWanted)(const llvm::Type*)) {
  return isWanted(type) ||
         llvm::any_of(type->subtypes(), [&](const llvm::Type* part) { return contains(part, isWanted); });
}

bool onlyMovesBits(const llvm::Instruction& instruction) {
  if (instruction.isShift())
    return llvm::isa<llvm::Constant>(instruction.getOperand(1));
  if (llvm::isa<llvm::CastInst>(instruction))
    return !llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst, llvm::SIToFPInst, llvm::UIToFPInst>(instruction);
  return instruction.isBitwiseLogicOp() || llvm::isa<llvm::MemIntrinsic>(instruction) ||
         !llvm::isa<llvm::BinaryOperator, llvm::CallInst, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction);
}

bool needsInt64(const llvm::Instruction& instruction) {
  if (onlyMovesBits(instruction))
    return false;
  // An atomic exchange of a double is one of its bits.
  const auto isWide = [&](const llvm::Value* value) {
    return contains(value->getType(), isOver32Bits) || (instruction.isAtomic() && value->getType()->isDoubleTy());
  };
  return isWide(&instruction) || llvm::any_of(instruction.operand_values(), [&](const llvm::Value* operand) {
           return !operand->getType()->isTargetExtTy() && isWide(operand);
         });
}

} // namespace

bool needs16BitTypes(const llvm::Function& function) {
  const auto passes16Bits = [](const llvm::Argument& argument) {
    const llvm::Type* memory = argument.getPointeeInMemoryValueType();
    return argument.getDereferenceableBytes() % 4 != 0 || (memory && contains(memory, is16Bit));
  };
  if (isExported(function) &&
      (contains(function.getFunctionType(), is16Bit) || llvm::any_of(function.args(), passes16Bits)))
    return true;
  return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& instruction) {
    const llvm::Type* type = instruction.getType();
    return isOfHalves(&instruction) || llvm::any_of(instruction.operand_values(), isOfHalves) ||
           (type->isTargetExtTy() && contains(type, is16Bit));
  });
}

bool computesInt64(const FlowPlan& function) {
  return contains(function.function().getFunctionType(), isOver32Bits) ||
         llvm::any_of(function.nodes(),
                      [](const FlowPlan::Node& node) { return llvm::any_of(*node.block, needsInt64); });
}

} // namespace dxilc::llvm_import
