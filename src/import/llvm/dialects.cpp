#include "import/llvm/dialects.h"

#include "base/integers.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsDirectX.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

namespace dxilc::llvm_import {
namespace {

/// Loose handles get their registers after all that Clang has numbered.
constexpr u32 firstLooseOrder = 1U << 30;

/// Rewrites the calls of one declaration.
class CallAdapter {
public:
  CallAdapter(llvm::Module& module, std::string name) : module_(module), name_(std::move(name)) {}

  void adapt(llvm::CallInst& call) {
    llvm::IRBuilder<> builder(&call);
    Arguments arguments(call.args());
    if (const std::optional<llvm::AtomicRMWInst::BinOp> op = atomicOpOf(call))
      return replace(call,
                     builder.CreateAtomicRMW(*op, arguments[0], arguments[1], {}, llvm::AtomicOrdering::Monotonic));

    adaptArguments(builder, arguments);
    llvm::Function* callee = declare(nameFor(arguments), call.getType(), arguments);
    llvm::CallInst* adapted = &call;
    // An address does not depend on other lanes, and LLVM may have removed the loop that its token came from.
    const bool dropsToken = call.getType()->isPointerTy() && call.hasOperandBundles();
    if (llvm::equal(arguments, call.args()) && !dropsToken) {
      call.setCalledFunction(callee);
    } else {
      llvm::SmallVector<llvm::OperandBundleDef> bundles;
      if (!dropsToken)
        call.getOperandBundlesAsDefs(bundles);
      replace(call, adapted = builder.CreateCall(callee, arguments, bundles));
    }
    // LLVM 22 does not know every intrinsic that depends on other lanes.
    if (adapted->getOperandBundle(llvm::LLVMContext::OB_convergencectrl) ||
        (callee->getIntrinsicID() == llvm::Intrinsic::not_intrinsic && (is("wave") || is("quad"))))
      adapted->setConvergent();
  }

private:
  using Arguments = llvm::SmallVector<llvm::Value*>;

  bool is(llvm::StringRef words) const {
    llvm::StringRef rest = llvm::StringRef(name_).drop_front(llvm::StringRef("llvm.dx.").size());
    return rest.consume_front(words) && (rest.empty() || rest.front() == '.');
  }

  static void replace(llvm::CallInst& call, llvm::Value* replacement) {
    replacement->takeName(&call);
    call.replaceAllUsesWith(replacement);
    call.eraseFromParent();
  }

  std::optional<llvm::AtomicRMWInst::BinOp> atomicOpOf(const llvm::CallInst& call) const {
    if (!(is("interlocked.add") || is("interlocked.or")) || call.arg_size() != 2 || !call.getType()->isIntegerTy() ||
        !call.getArgOperand(0)->getType()->isPointerTy() || call.getArgOperand(1)->getType() != call.getType())
      return std::nullopt;
    return is("interlocked.add") ? llvm::AtomicRMWInst::Add : llvm::AtomicRMWInst::Or;
  }

  std::string nameFor(const Arguments& arguments) const {
    if (is("resource.getbasepointer"))
      return "llvm.dx.resource.getpointer";
    if (is("resource.getpointer") && arguments.size() == 2 && arguments[1]->getType()->isVectorTy())
      return std::string(texelPointerName);
    if (is("handle.fromBinding"))
      return "llvm.dx.resource.handlefrombinding";
    // LLVM 22 takes these for overloads of llvm.dx.all.
    if (is("all.memory"))
      return std::string(name_).replace(name_.find("all"), 3, "full");
    return name_;
  }

  void adaptArguments(llvm::IRBuilder<>& builder, Arguments& arguments) {
    const bool binds = is("resource.handlefrombinding") || is("resource.handlefromimplicitbinding") || is("handle");
    if (is("resource.getbasepointer")) {
      arguments.push_back(builder.getInt32(0));
    } else if (binds && arguments.size() > 4 && arguments[4]->getType()->isIntegerTy(1)) {
      // Before LLVM 22, a flag told whether the index may differ between lanes, and at first no name followed it.
      if (llvm::Value*& index = arguments[3]; arguments[4] != builder.getFalse())
        index = builder.CreateCall(declare("llvm.dx.resource.nonuniformindex", index->getType(), index), index);
      arguments.erase(&arguments[4]);
      if (arguments.size() == 4)
        arguments.push_back(llvm::ConstantPointerNull::get(builder.getPtrTy()));
    } else if ((is("load.input") || is("store.output")) && arguments.size() == 4) {
      // The form that goes with !dx.semantic.signatures has no opcode, and for an output no vertex.
      if (is("store.output"))
        arguments.insert(&arguments[3], builder.getInt32(0));
      arguments.insert(arguments.begin(), builder.getInt32(0));
    }
  }

  llvm::Function* declare(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments) {
    auto* type =
        llvm::FunctionType::get(result, llvm::map_to_vector(arguments, std::mem_fn(&llvm::Value::getType)), false);
    llvm::Function*& function = declarations_[type];
    if (function)
      return function;
    llvm::SmallVector<llvm::Type*> overloads;
    if (const llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID(name);
        id != llvm::Intrinsic::not_intrinsic && llvm::Intrinsic::getIntrinsicSignature(id, type, overloads))
      return function = llvm::Intrinsic::getOrInsertDeclaration(&module_, id, overloads);
    return function = llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage, name, module_);
  }

  llvm::Module& module_;
  std::string name_;
  llvm::SmallDenseMap<llvm::FunctionType*, llvm::Function*> declarations_;
};

/// Clang wraps a handle in a class.
llvm::TargetExtType* handleTypeIn(const llvm::GlobalVariable& global) {
  llvm::Type* type = global.getValueType();
  while (type->isStructTy() && type->getNumContainedTypes() == 1)
    type = type->getContainedType(0);
  return global.getAddressSpace() == 0 ? llvm::dyn_cast<llvm::TargetExtType>(type) : nullptr;
}

bool maySet(std::span<llvm::Function* const> functions, const llvm::GlobalVariable& global) {
  return llvm::any_of(global.users(), [&](const llvm::User* user) {
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(user);
    return instruction ? !llvm::isa<llvm::LoadInst>(user) && llvm::is_contained(functions, instruction->getFunction())
                       : llvm::isa<llvm::ConstantExpr>(user);
  });
}

} // namespace

void adaptIntrinsics(llvm::Module& module) {
  std::vector<std::pair<llvm::Function*, std::string>> declarations;
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() || !function.getName().starts_with("llvm.dx."))
      continue;
    declarations.emplace_back(&function, function.getName());
    // The reader of bitcode may still refer to it, so it stays, unused.
    function.setName("llvm.replaced");
  }
  for (auto& [function, name] : declarations) {
    CallAdapter adapter(module, std::move(name));
    llvm::SmallVector<llvm::CallInst*> calls;
    for (const llvm::Use& use : function->uses())
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser()); call && call->isCallee(&use))
        calls.push_back(call);
    for (llvm::CallInst* call : calls)
      adapter.adapt(*call);
  }
}

void spillChosenHandles(llvm::Function& function) {
  for (llvm::Instruction& choice : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (!choice.getType()->isTargetExtTy())
      continue;
    if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&choice)) {
      llvm::DemotePHIToStack(phi);
    } else if (llvm::isa<llvm::SelectInst>(choice)) {
      llvm::IRBuilder<> start(&function.getEntryBlock().front()), builder(&choice);
      const auto spilled = [&](u32 operand) {
        llvm::Value* variable = start.CreateAlloca(choice.getType());
        builder.CreateStore(choice.getOperand(operand), variable);
        return variable;
      };
      llvm::Value *ifTrue = spilled(1), *ifFalse = spilled(2);
      choice.replaceAllUsesWith(
          builder.CreateLoad(choice.getType(), builder.CreateSelect(choice.getOperand(0), ifTrue, ifFalse)));
      choice.eraseFromParent();
    }
  }
}

void dropDebugVariables(llvm::Module& module) {
  llvm::NamedMDNode* units = module.getNamedMetadata("llvm.dbg.cu");
  if (!units)
    return;
  llvm::SmallPtrSet<const llvm::MDNode*, 32> seen;
  llvm::SmallVector<llvm::MDNode*> pending;
  const auto reach = [&](llvm::Metadata* metadata) {
    if (auto* node = llvm::dyn_cast_or_null<llvm::MDNode>(metadata); node && seen.insert(node).second)
      pending.push_back(node);
  };
  llvm::for_each(units->operands(), reach);
  for (llvm::Function& function : module) {
    reach(function.getMetadata(llvm::LLVMContext::MD_dbg));
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      instruction.dropDbgRecords();
      reach(instruction.getMetadata(llvm::LLVMContext::MD_dbg));
      reach(instruction.getMetadata(llvm::LLVMContext::MD_loop));
    }
  }
  while (!pending.empty()) {
    llvm::MDNode* node = pending.pop_back_val();
    if (auto* subprogram = llvm::dyn_cast<llvm::DISubprogram>(node); subprogram && subprogram->isDistinct())
      subprogram->replaceRetainedNodes({});
    llvm::for_each(node->operands(), reach);
  }
}

void bindLooseHandles(llvm::Module& module, std::span<llvm::Function* const> functions) {
  u32 order = firstLooseOrder;
  for (llvm::GlobalVariable& global : module.globals()) {
    ++order;
    llvm::TargetExtType* handle = handleTypeIn(global);
    // The members of a constant buffer are read without its handle.
    if (!handle || maySet(functions, global) || (global.use_empty() && handle->getName() != "dx.CBuffer"))
      continue;
    llvm::StringRef name = global.getName();
    if (name.consume_front("_ZL"))
      name = name.drop_while(llvm::isDigit);
    name.consume_back(".cb");
    global.setInitializer(llvm::PoisonValue::get(global.getValueType()));
    global.setConstant(false);
    for (llvm::Function* function : functions) {
      llvm::IRBuilder<> builder(&function->getEntryBlock(), function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      const std::array<llvm::Value*, 5> arguments{builder.getInt32(order), builder.getInt32(0), builder.getInt32(1),
                                                  builder.getInt32(0), builder.CreateGlobalString(name)};
      builder.CreateStore(
          builder.CreateIntrinsic(handle, llvm::Intrinsic::dx_resource_handlefromimplicitbinding, arguments), &global);
    }
  }
}

} // namespace dxilc::llvm_import
