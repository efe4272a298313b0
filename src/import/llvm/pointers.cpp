#include "import/llvm/pointers.h"

#include "import/llvm/exports.h"
#include "import/llvm/flow_plan.h"
#include "import/llvm/unsupported.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/KnownBits.h>
#include <numeric>

namespace dxilc::llvm_import {
namespace {

/// Addresses have 32 bits.
i32 wrapped(u64 bytes) { return static_cast<i32>(bytes); }
u32 commonStride(u32 stride, i64 bytes) { return static_cast<u32>(std::gcd(i64{stride}, bytes)); }

/// Recovers the size of an element from an index that counts bytes.
Displacement::Term byteTerm(const llvm::Value* index, const llvm::GEPOperator& gep, const llvm::DataLayout& layout) {
  const auto* product = llvm::dyn_cast<llvm::BinaryOperator>(index);
  const auto* factor = product ? llvm::dyn_cast<llvm::ConstantInt>(product->getOperand(1)) : nullptr;
  const auto* user = llvm::dyn_cast<llvm::Instruction>(&gep);
  // In another block, the product's operand may be out of reach.
  if (factor && user && user->getParent() == product->getParent() && index->getType()->getIntegerBitWidth() >= 32) {
    const u64 number = factor->getLimitedValue();
    const bool isShift = product->getOpcode() == llvm::Instruction::Shl && number < 16;
    const bool isProduct = product->getOpcode() == llvm::Instruction::Mul && number != 0 && number <= 1U << 16;
    if ((isShift || isProduct) && (product->hasNoSignedWrap() || product->hasNoUnsignedWrap()))
      return {product->getOperand(0), wrapped(isShift ? u64{1} << number : number)};
  }
  const u32 zeros = std::min(knownZerosOf(index, layout), 4U);
  return {index, 1 << zeros, zeros};
}

/// Returns whether the sorted set has grown.
bool unite(SmallVector<u32, 2>& set, const SmallVector<u32, 2>& others) {
  const size_t size = set.size();
  for (const u32 member : others)
    if (const auto place = llvm::lower_bound(set, member); place == set.end() || *place != member)
      set.insert(place, member);
  return set.size() != size;
}

bool mayPointOrContain(const llvm::Instruction& instruction) {
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
    return store->getValueOperand()->getType()->isPointerTy();
  return instruction.getType()->isPtrOrPtrVectorTy() || llvm::isa<llvm::InsertValueInst>(instruction);
}

} // namespace

u32 knownZerosOf(const llvm::Value* integer, const llvm::DataLayout& layout) {
  return llvm::computeKnownBits(integer, layout).countMinTrailingZeros();
}

Displacement Pointers::displacementOf(const llvm::GEPOperator& gep) const {
  if (gep.getType()->isVectorTy())
    fail("a constant GEP of a vector of pointers is not supported");
  const llvm::DataLayout& layout = shapes_.layout().dataLayout();
  Displacement displacement;
  u64 constant = 0;
  shapes_.sizeOf(gep.getSourceElementType());
  for (auto step = llvm::gep_type_begin(gep); step != llvm::gep_type_end(gep); ++step) {
    const auto* known = llvm::dyn_cast<llvm::ConstantInt>(step.getOperand());
    if (llvm::StructType* record = step.getStructTypeOrNull())
      constant += layout.getStructLayout(record)->getElementOffset(static_cast<u32>(known->getZExtValue()));
    else if (const u64 size = step.getSequentialElementStride(layout); known)
      constant += size * known->getValue().sextOrTrunc(32).getZExtValue();
    else if (size == 1)
      displacement.terms.push_back(byteTerm(step.getOperand(), gep, layout));
    else if (size != 0)
      displacement.terms.push_back({step.getOperand(), wrapped(size)});
  }
  displacement.constant = wrapped(constant);
  return displacement;
}

u32 Pointers::rootFor(const void* key, const Root& root) {
  const auto [found, isNew] = rootNumbers_.emplace(key, static_cast<u32>(roots_.size()));
  if (isNew)
    roots_.push_back(root);
  return found->second;
}

Origin& Pointers::entryFor(const llvm::Value* pointer) {
  Origin*& entry = origins_[pointer];
  return *(entry ? entry : entry = &storage_.emplace_back());
}

const Origin& Pointers::originOf(const llvm::Value* pointer) {
  if (const auto found = origins_.find(pointer); found != origins_.end())
    return *found->second;
  Origin& origin = entryFor(pointer);
  if (const auto* constant = llvm::dyn_cast<llvm::Constant>(pointer))
    origin = originOfConstant(*constant);
  if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(pointer); variable && variable->hasInitializer())
    containPointersIn(*variable->getInitializer());
  return origin;
}

void Pointers::containPointersIn(const llvm::Constant& constant) {
  if (constant.getType()->isPointerTy())
    merge(contained_, originOf(&constant));
  else if (llvm::isa<llvm::ConstantAggregate>(constant))
    for (const llvm::Use& part : constant.operands())
      containPointersIn(*llvm::cast<llvm::Constant>(part));
}

Origin Pointers::originOfConstant(const llvm::Constant& pointer) {
  if (llvm::isa<llvm::UndefValue>(pointer))
    return {};
  if (pointer.isNullValue())
    return {{0U}};
  if (const auto* gep = llvm::dyn_cast<llvm::GEPOperator>(&pointer))
    return displaced(*gep);
  if (const auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastOperator>(&pointer))
    return originOf(cast->getPointerOperand());
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&pointer);
  if (!variable)
    fail("a pointer to a function, or one made from an integer, has no meaning in DXIL");
  if (const std::optional<Resources::Member> member = resources_.memberOf(*variable)) {
    const Root root{nullptr, member->handle, ResourceType::of(member->handle).element};
    return {{rootFor(member->handle, root)}, member->offset, 0, {member->range}};
  }
  return {{rootFor(variable, {variable, nullptr, variable->getValueType()})}};
}

Origin Pointers::displaced(const llvm::GEPOperator& gep) {
  const Displacement displacement = displacementOf(gep);
  Origin origin = originOf(gep.getPointerOperand());
  origin.base += displacement.constant;
  for (const Displacement::Term& term : displacement.terms)
    origin.stride = commonStride(origin.stride, term.scale);
  return origin;
}

void Pointers::merge(Origin& into, const Origin& from) {
  if (from.roots.empty())
    return;
  if (into.roots.empty())
    into.base = from.base;
  const u32 stride = commonStride(commonStride(into.stride, from.stride), from.base - into.base);
  changed_ |= std::exchange(into.stride, stride) != stride;
  changed_ |= unite(into.roots, from.roots);
  changed_ |= unite(into.ranges, from.ranges);
}

void Pointers::visit(const llvm::Instruction& instruction) {
  const auto mergeOperands = [&](Origin& into) {
    for (const llvm::Value* operand : instruction.operand_values())
      if (operand->getType()->isPointerTy())
        merge(into, originOf(operand));
  };
  if (llvm::isa<llvm::StoreInst>(instruction))
    return merge(contained_, originOf(instruction.getOperand(0)));
  if (!instruction.getType()->isPointerTy())
    return mergeOperands(contained_);

  Origin& origin = entryFor(&instruction);
  if (const auto* gep = llvm::dyn_cast<llvm::GEPOperator>(&instruction)) {
    origin = displaced(*gep);
  } else if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
    const auto* count = llvm::dyn_cast<llvm::ConstantInt>(variable->getArraySize());
    if (!count)
      fail("the size of a variable must be a constant");
    llvm::Type* type = variable->getAllocatedType();
    if (!count->isOne())
      type = llvm::ArrayType::get(type, count->getLimitedValue(~0U));
    origin = {{rootFor(variable, {variable, nullptr, type})}};
  } else if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction)) {
    if (!makesResourcePointer(*call))
      return;
    llvm::Type* handle = call->getArgOperand(0)->getType();
    origin = {{rootFor(handle, {nullptr, handle, ResourceType::withMemory(handle).element})},
              0,
              0,
              resources_.rangesOf(*call->getArgOperand(0))};
  } else if (llvm::isa<llvm::LoadInst, llvm::ExtractValueInst, llvm::ExtractElementInst>(instruction)) {
    origin = contained_;
  } else if (llvm::isa<llvm::PHINode, llvm::SelectInst>(instruction)) {
    mergeOperands(origin);
  } else if (llvm::isa<llvm::CastInst, llvm::FreezeInst>(instruction)) {
    origin = originOf(instruction.getOperand(0));
  }
}

/// Sets of roots only grow and strides only shrink, so this ends. Most functions merge no pointers, and take one pass.
void Pointers::analyse(const FlowPlan& function) {
  for (const llvm::Argument& argument : function.function().args())
    if (argument.getType()->isPointerTy())
      entryFor(&argument) = {{rootFor(&argument, {&argument, nullptr, passedMemoryOf(argument)})}};
  std::vector<const llvm::Instruction*> relevant;
  for (const FlowPlan::Node& node : function.nodes()) {
    for (const llvm::Instruction& instruction : *node.block) {
      if (mayPointOrContain(instruction))
        relevant.push_back(&instruction);
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call && !llvm::isa<llvm::MemIntrinsic>(call))
        continue;
      for (const llvm::Value* operand : call ? call->args() : instruction.operands()) {
        if (llvm::isa<llvm::ConstantAggregate>(operand))
          blaming(instruction, [&] { containPointersIn(*llvm::cast<llvm::Constant>(operand)); });
        else if (llvm::isa<llvm::Constant>(operand) && operand->getType()->isPointerTy())
          blaming(instruction, [&] { originOf(operand); });
      }
    }
  }
  do {
    changed_ = false;
    for (const llvm::Instruction* instruction : relevant)
      blaming(*instruction, [&] { visit(*instruction); });
  } while (changed_);
}

} // namespace dxilc::llvm_import
