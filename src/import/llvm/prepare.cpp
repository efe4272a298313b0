#include "import/llvm/prepare.h"

#include "base/hash_map.h"
#include "import/llvm/expansions.h"
#include "import/llvm/shape.h"
#include "import/llvm/tokens.h"
#include "import/llvm/unsupported.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsDirectX.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/InitializePasses.h>
#include <llvm/PassRegistry.h>
#include <llvm/Transforms/Utils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace dxilc::llvm_import {
namespace {

constexpr u32 deepestCall = 256;
constexpr u32 mostRoundsToReduce = 64;
constexpr u64 mostInstructions = 1U << 22;

/// With their priorities, in order. It leaves out those that the function calls itself.
std::vector<std::pair<u64, llvm::Function*>> constructorsFor(const llvm::Function& entry) {
  const llvm::GlobalVariable* list = entry.getParent()->getNamedGlobal("llvm.global_ctors");
  if (!list || !list->hasInitializer())
    return {};
  std::vector<std::pair<u64, llvm::Function*>> constructors;
  for (const llvm::Use& use : list->getInitializer()->operands()) {
    const auto* record = llvm::cast<llvm::Constant>(use.get());
    const auto* priority = llvm::dyn_cast<llvm::ConstantInt>(record->getAggregateElement(0U));
    auto* function = llvm::dyn_cast<llvm::Function>(record->getAggregateElement(1U));
    // Clang's entry points call the constructors themselves.
    const auto isCalledByEntry = [&](const llvm::User* user) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(user);
      return call && call->getFunction() == &entry;
    };
    if (priority && function && function->arg_empty() && llvm::none_of(function->users(), isCalledByEntry))
      constructors.emplace_back(priority->getZExtValue(), function);
  }
  llvm::stable_sort(constructors, llvm::less_first());
  return constructors;
}

void callConstructors(llvm::Function& entry) {
  llvm::IRBuilder<> builder(&entry.getEntryBlock(), entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (const auto& [priority, function] : constructorsFor(entry)) {
    // A function that uses convergence tokens can be expanded only at a call that has one.
    llvm::Value* token = builder.CreateIntrinsic(llvm::Intrinsic::experimental_convergence_anchor, {});
    builder.CreateCall(function, {}, llvm::OperandBundleDef("convergencectrl", token));
  }
}

/// Expands callees before their callers, so that a fault is reported in the function that was written.
class Inliner {
public:
  /// Returns the size of the function once it is expanded.
  u64 expand(llvm::Function& function, u32 depth) {
    sizes_[&function] = inProgress;
    std::vector<llvm::CallInst*> calls;
    u64 size = 0;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      ++size;
      if (llvm::isa<llvm::IntToPtrInst>(instruction))
        failAt(instruction, "a pointer made from an integer has no meaning in DXIL");
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction); call && !llvm::isa<llvm::IntrinsicInst>(call))
        calls.push_back(call);
    }
    for (const llvm::CallInst* call : calls)
      if (size += expandCallee(*call, depth); size > mostInstructions)
        failAt(*call, fmt::format("with its calls expanded, it has more than {} instructions", mostInstructions));
    for (llvm::CallInst* call : calls) {
      llvm::InlineFunctionInfo info;
      if (const llvm::InlineResult result = llvm::InlineFunction(*call, info, false, nullptr, false);
          !result.isSuccess())
        failAt(*call, fmt::format("the call cannot be expanded: {}", result.getFailureReason()));
    }
    return sizes_[&function] = size;
  }

private:
  static constexpr u64 inProgress = 0;

  u64 expandCallee(const llvm::CallInst& call, u32 depth) {
    llvm::Function* callee = call.getCalledFunction();
    if (!callee)
      failAt(call, "an indirect call has no meaning in DXIL");
    if (callee->isDeclaration())
      failAt(call, fmt::format("the function '{}' is not defined", callee->getName().str()));
    if (depth == deepestCall)
      failAt(call, fmt::format("calls are nested more than {} deep", deepestCall));
    const auto known = sizes_.find(callee);
    if (known == sizes_.end())
      return expand(*callee, depth + 1);
    if (known->second == inProgress)
      failAt(call, "recursion has no meaning in DXIL");
    return known->second;
  }

  HashMap<const llvm::Function*, u64> sizes_;
};

/// Promoting a variable that holds an address may let the variable at that address be promoted too.
void promoteVariables(llvm::Function& function, llvm::DominatorTree& dominators) {
  while (true) {
    std::vector<llvm::AllocaInst*> variables;
    for (llvm::Instruction& instruction : function.getEntryBlock())
      if (auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction); variable && isAllocaPromotable(variable))
        variables.push_back(variable);
    if (variables.empty())
      return;
    llvm::PromoteMemToReg(variables, dominators);
  }
}

void makeReducible(llvm::Function& function) {
  llvm::PassRegistry& registry = *llvm::PassRegistry::getPassRegistry();
  llvm::initializeAnalysis(registry);
  llvm::initializeTransformUtils(registry);
  llvm::legacy::FunctionPassManager passes(function.getParent());
  passes.add(llvm::createLowerSwitchPass());
  passes.add(llvm::createFixIrreduciblePass());
  passes.doInitialization();
  passes.run(function);
  passes.doFinalization();
}

/// A counter has no address, so the call stands for it.
const llvm::Value* placeWrittenBy(const llvm::Instruction& instruction) {
  if (const auto* transfer = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction))
    return transfer->getRawDest();
  if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
    return call->getIntrinsicID() == llvm::Intrinsic::dx_resource_updatecounter ? call : nullptr;
  if (llvm::isa<llvm::StoreInst>(instruction))
    return instruction.getOperand(1);
  return llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction) ? instruction.getOperand(0) : nullptr;
}

bool holdsOnlyHandles(const llvm::Type* type) {
  return type->isTargetExtTy() || (type->isAggregateType() && llvm::all_of(type->subtypes(), holdsOnlyHandles));
}

bool isWritableByExports(const llvm::Value* object) {
  const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(object);
  return global ? holdsOnlyNumbers(global->getValueType())
                : llvm::isa<llvm::AllocaInst, llvm::Argument, llvm::IntrinsicInst>(object);
}

bool isLocalOrResourceVariable(const llvm::Value* object) {
  const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(object);
  return global ? holdsOnlyHandles(global->getValueType()) : llvm::isa<llvm::AllocaInst>(object);
}

void expandAndCheckWrites(llvm::Function& function, bool (*mayWrite)(const llvm::Value*), std::string_view fault) {
  Inliner().expand(function, 0);
  expandCompoundInstructions(function);
  llvm::DominatorTree dominators(function);
  promoteVariables(function, dominators);
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    llvm::SmallVector<const llvm::Value*> objects;
    if (const llvm::Value* place = placeWrittenBy(instruction))
      llvm::getUnderlyingObjects(place, objects, nullptr, 0);
    if (!llvm::all_of(objects, mayWrite))
      failAt(instruction, std::string(fault));
  }
}

} // namespace

void isolateExports(std::span<llvm::Function* const> exports) {
  if (exports.empty())
    return;
  for (const auto& [priority, constructor] : constructorsFor(*exports.front()))
    expandAndCheckWrites(*constructor, isLocalOrResourceVariable,
                         "a library that exports functions cannot have an initialiser that runs code");
  for (llvm::Function* function : exports)
    expandAndCheckWrites(*function, isWritableByExports,
                         "an exported function cannot write a global that holds a resource or a pointer");
}

void expandCalls(llvm::Function& function) {
  callConstructors(function);
  Inliner().expand(function, 0);
  expandCompoundInstructions(function);
}

FlowPlan planFlow(llvm::Function& function) {
  separateTokens(function);
  llvm::DominatorTree dominators(function);
  // LLVM's pass can leave a cycle within the ones that it has mended.
  for (u32 round = 0; !isReducible(function, dominators); ++round) {
    if (round == mostRoundsToReduce)
      failAt(function.getEntryBlock().front(), "its control flow cannot be made reducible");
    makeReducible(function);
    dominators.recalculate(function);
  }
  promoteVariables(function, dominators);
  return {function, dominators};
}

} // namespace dxilc::llvm_import
