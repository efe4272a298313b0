#include "import/llvm/layout.h"

#include "import/llvm/unsupported.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueHandle.h>

namespace dxilc::llvm_import {
namespace {

constexpr u64 largestObject = 1U << 26;

u32 checkedSize(u64 size, const llvm::Type* type) {
  if (size > largestObject)
    fail("the type '{}' has more than {} bytes", spell(type), largestObject);
  return static_cast<u32>(size);
}

class LayoutPinner {
public:
  LayoutPinner(llvm::Module& module, const Layout& layout)
      : module_(module), layout_(layout), builder_(module.getContext()) {}

  void run() {
    for (llvm::GlobalVariable& global : module_.globals())
      pinAddressesFrom(global);
    for (llvm::GlobalVariable& global : module_.globals())
      if (global.hasInitializer() && holdsVectors(global.getValueType()))
        global.replaceInitializer(packed(global.getInitializer()));
    for (llvm::Function& function : module_) {
      function.setAttributes(pinned(function.getAttributes(), function.arg_size()));
      for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function)))
        blaming(instruction, [&] { pin(instruction); });
    }
  }

private:
  bool holdsVectors(llvm::Type* type) {
    if (!type->isAggregateType())
      return type->isVectorTy();
    if (const auto known = holdsVectors_.find(type); known != holdsVectors_.end())
      return known->second;
    const bool holds = llvm::any_of(type->subtypes(), [&](llvm::Type* part) { return holdsVectors(part); });
    return holdsVectors_[type] = holds;
  }

  void pin(llvm::Instruction& instruction) {
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
      call->setAttributes(pinned(call->getAttributes(), call->arg_size()));
    builder_.SetInsertPoint(&instruction);
    if (pinAddress(instruction))
      instruction.eraseFromParent();
  }

  void pinAddressesFrom(llvm::Constant& pointer) {
    // Replacing one constant may replace others that use it.
    for (const llvm::WeakTrackingVH& user : llvm::SmallVector<llvm::WeakTrackingVH>(pointer.users())) {
      if (auto* expression = llvm::dyn_cast_or_null<llvm::ConstantExpr>(user)) {
        pinAddressesFrom(*expression);
        pinAddress(*expression);
      }
    }
  }

  /// Returns whether it is a GEP whose uses have moved to others, of bytes.
  bool pinAddress(llvm::Value& value) {
    auto* gep = llvm::dyn_cast<llvm::GEPOperator>(&value);
    if (!gep || !holdsVectors(gep->getSourceElementType()))
      return false;
    llvm::Value* pointer = gep->getPointerOperand();
    for (auto step = llvm::gep_type_begin(gep); step != llvm::gep_type_end(gep); ++step) {
      llvm::Value* index = step.getOperand();
      if (llvm::StructType* record = step.getStructTypeOrNull()) {
        const auto field = static_cast<u32>(llvm::cast<llvm::Constant>(index)->getUniqueInteger().getZExtValue());
        pointer =
            builder_.CreatePtrAdd(pointer, llvm::ConstantInt::get(index->getType(), layout_.offsetOf(record, field)));
      } else {
        pointer = builder_.CreateGEP(bytes(layout_.sizeOf(step.getIndexedType())), pointer, index);
      }
    }
    gep->replaceAllUsesWith(pointer);
    return true;
  }

  llvm::AttributeList pinned(llvm::AttributeList attributes, size_t parameterCount) {
    for (u32 i = 0; i < parameterCount; ++i)
      for (const auto kind : {llvm::Attribute::ByVal, llvm::Attribute::StructRet})
        if (const llvm::Attribute memory = attributes.getParamAttr(i, kind); memory.isValid())
          attributes = attributes.replaceAttributeTypeAtIndex(
              module_.getContext(), llvm::AttributeList::FirstArgIndex + i, kind, packed(memory.getValueAsType()));
    return attributes;
  }

  llvm::Type* bytes(u32 count) { return llvm::ArrayType::get(builder_.getInt8Ty(), count); }

  /// A vector becomes an array, and each field of a struct is followed by its padding.
  llvm::Type* packed(llvm::Type* type) {
    if (!holdsVectors(type))
      return type;
    const u32 size = layout_.sizeOf(type);
    if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
      if (size != layout_.sizeOf(vector->getElementType()) * vector->getNumElements())
        fail("the lanes of '{}' do not fill whole bytes of memory", spell(type));
      return llvm::ArrayType::get(vector->getElementType(), vector->getNumElements());
    }
    if (type->isArrayTy())
      return llvm::ArrayType::get(packed(type->getArrayElementType()), type->getArrayNumElements());
    if (const auto known = packedRecords_.find(type); known != packedRecords_.end())
      return known->second;
    auto* record = llvm::cast<llvm::StructType>(type);
    llvm::SmallVector<llvm::Type*> fields;
    for (u32 i = 0; i < record->getNumElements(); ++i) {
      const u32 next = i + 1 < record->getNumElements() ? layout_.offsetOf(record, i + 1) : size;
      fields.push_back(packed(record->getElementType(i)));
      fields.push_back(bytes(next - layout_.offsetOf(record, i) - layout_.sizeOf(record->getElementType(i))));
    }
    return packedRecords_[type] = llvm::StructType::get(module_.getContext(), fields, true);
  }

  llvm::Constant* packed(llvm::Constant* value) {
    llvm::Type* type = packed(value->getType());
    if (type == value->getType())
      return value;
    if (llvm::isa<llvm::UndefValue>(value) || value->isNullValue())
      return value->isNullValue() ? llvm::Constant::getNullValue(type) : llvm::UndefValue::get(type);
    if (llvm::isa<llvm::ConstantExpr>(value))
      fail("a vector in an initialiser cannot be an expression");
    llvm::SmallVector<llvm::Constant*> parts;
    const u64 count = type->isStructTy() ? type->getStructNumElements() / 2 : type->getArrayNumElements();
    for (u32 i = 0; i < count; ++i) {
      parts.push_back(packed(value->getAggregateElement(i)));
      if (type->isStructTy())
        parts.push_back(llvm::Constant::getNullValue(type->getStructElementType(2 * i + 1)));
    }
    return type->isStructTy() ? llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(type), parts)
                              : llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(type), parts);
  }

  llvm::Module& module_;
  const Layout& layout_;
  llvm::IRBuilder<> builder_;
  HashMap<const llvm::Type*, bool> holdsVectors_;
  HashMap<const llvm::Type*, llvm::Type*> packedRecords_;
};

} // namespace

u32 Layout::offsetOf(llvm::StructType* record, u32 field) const {
  const u32 first = extentOf(record).firstOffset;
  return offsets_[first + field];
}

Layout::Extent Layout::extentOf(llvm::Type* type) const {
  if (const auto known = extents_.find(type); known != extents_.end())
    return known->second;
  const Extent extent = measure(type);
  return extents_[type] = extent;
}

Layout::Extent Layout::measure(llvm::Type* type) const {
  if (!type->isSized() || type->isScalableTy())
    fail("the type '{}' has no fixed size", spell(type));
  if (llvm::StructType* record = RowLayout::of(type).record)
    return extentOf(record);
  if (auto* record = llvm::dyn_cast<llvm::StructType>(type))
    return measureRecord(record);
  if (type->isArrayTy()) {
    const Extent element = extentOf(type->getArrayElementType());
    return {checkedSize(llvm::SaturatingMultiply<u64>(element.size, type->getArrayNumElements()), type),
            element.alignment};
  }
  const llvm::Align alignment = dataLayout_.getABITypeAlign(alignsVectorsAsElements_ ? type->getScalarType() : type);
  return {checkedSize(llvm::alignTo(dataLayout_.getTypeStoreSize(type).getFixedValue(), alignment), type),
          checkedSize(alignment.value(), type)};
}

Layout::Extent Layout::measureRecord(llvm::StructType* record) const {
  Extent whole;
  llvm::SmallVector<u32> offsets;
  for (llvm::Type* type : record->elements()) {
    const Extent field = extentOf(type);
    const u32 alignment = record->isPacked() ? 1 : field.alignment;
    offsets.push_back(alignUp(whole.size, alignment));
    whole.size = checkedSize(u64{offsets.back()} + field.size, record);
    whole.alignment = std::max(whole.alignment, alignment);
  }
  whole.size = alignUp(whole.size, whole.alignment);
  whole.firstOffset = static_cast<u32>(offsets_.size());
  llvm::append_range(offsets_, offsets);
  return whole;
}

void pinLayout(llvm::Module& module, const Layout& layout) { LayoutPinner(module, layout).run(); }

RowLayout RowLayout::of(llvm::Type* type) {
  const auto* wrapper = llvm::dyn_cast<llvm::TargetExtType>(type);
  if (!wrapper || wrapper->getName() != "dx.Layout")
    return {};
  auto* record =
      wrapper->getNumTypeParameters() == 1 ? llvm::dyn_cast<llvm::StructType>(wrapper->getTypeParameter(0)) : nullptr;
  const std::span<const u32> numbers(wrapper->int_params().data(), wrapper->getNumIntParameters());
  if (!record || numbers.size() != record->getNumElements() + 1)
    fail("'{}' must give a struct, its size and the offset of each field", spell(type));
  return {record, numbers[0], numbers.subspan(1)};
}

} // namespace dxilc::llvm_import
