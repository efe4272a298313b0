#include "import/llvm/shape.h"

#include "import/llvm/unsupported.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>

namespace dxilc::llvm_import {
namespace {

constexpr u32 mostLeaves = 1U << 16;
constexpr u32 widestInteger = 1024;

} // namespace

/// Gathers the leaves between two bit positions.
struct Shapes::Walk {
  const Shapes& shapes;
  i64 begin, end;
  bool packsLanes;
  LeafList found;

  void add(Leaf::Kind kind, u64 bits, i64 position) {
    if (found.size() == mostLeaves)
      fail("a value has more than {} scalars", mostLeaves);
    if (bits > widestInteger)
      fail("an integer has more than {} bits", widestInteger);
    if (position >= begin && position + static_cast<i64>(bits) <= end)
      appendLeaf(found,
                 kind == Leaf::Integer ? shapes.integer(static_cast<u32>(bits)) : Leaf{kind, static_cast<u32>(bits)},
                 static_cast<u32>(position - begin));
  }

  u64 bitsIn(llvm::Type* scalar) const { return shapes.layout_.dataLayout().getTypeSizeInBits(scalar); }

  void visitElements(llvm::Type* element, u64 count, i64 stride, i64 position) {
    if (stride == 0)
      return;
    for (i64 i = std::max<i64>(0, (begin - position) / stride);
         static_cast<u64>(i) < count && position + i * stride < end; ++i)
      visit(element, position + i * stride);
  }

  void visit(llvm::Type* type, i64 position) {
    if (auto* record = llvm::dyn_cast<llvm::StructType>(type)) {
      for (u32 i = 0; i < record->getNumElements(); ++i)
        visit(record->getElementType(i), position + i64{shapes.layout_.offsetOf(record, i)} * 8);
    } else if (auto* array = llvm::dyn_cast<llvm::ArrayType>(type)) {
      llvm::Type* element = array->getElementType();
      visitElements(element, array->getNumElements(), i64{shapes.sizeOf(element)} * 8, position);
    } else if (auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
      const u64 bits = bitsIn(vector->getElementType());
      if (packsLanes && bits % 8 != 0)
        add(Leaf::Integer, bits * vector->getNumElements(), position);
      else
        visitElements(vector->getElementType(), vector->getNumElements(), static_cast<i64>(bits), position);
    } else {
      visitScalar(type, position);
    }
  }

  void visitScalar(llvm::Type* type, i64 position) {
    if (type->isIntegerTy())
      add(Leaf::Integer, type->getIntegerBitWidth(), position);
    else if (type->isHalfTy() && !shapes.native16Bit_)
      fail("the type 'half' needs shader model 6.2");
    else if (type->isHalfTy() || type->isFloatTy() || type->isDoubleTy())
      add(Leaf::Float, type->getScalarSizeInBits(), position);
    else if (type->isPointerTy())
      add(Leaf::Pointer, bitsIn(type), position);
    else if (!type->isTargetExtTy() || !type->getTargetExtName().starts_with("dx."))
      fail("DXIL has no type like '{}'", spell(type));
    else if (llvm::StructType* record = RowLayout::of(type).record)
      visit(record, position);
    else if (type->getTargetExtName() != "dx.Padding")
      add(Leaf::Handle, bitsIn(type), position);
  }
};

LeafList Shapes::within(llvm::Type* type, i64 begin, i64 end) const {
  Walk walk{*this, begin * 8, end * 8, true, {}};
  walk.visit(type, 0);
  return std::move(walk.found);
}

const Shape& Shapes::of(llvm::Type* type) {
  if (const auto found = known_.find(type); found != known_.end())
    return *found->second;
  Shape& shape = *arena_.make<Shape>();
  if (!type->isVoidTy() && !type->isTokenTy()) {
    Walk walk{*this, 0, i64{sizeOf(type)} * 8, false, {}};
    walk.visit(type, 0);
    shape.stored = shape.leaves = arena_.copy(walk.found);
    if (std::ranges::any_of(shape.leaves, [](const Leaf& leaf) { return leaf.position % 8 != 0; }))
      shape.stored = arena_.copy(within(type, 0, sizeOf(type)));
  }
  return *(known_[type] = &shape);
}

Scalar Shapes::holderOf(const Leaf& leaf) const {
  if (leaf.kind == Leaf::Float)
    return leaf.bits == 16 ? Scalar::F16 : leaf.bits == 32 ? Scalar::F32 : Scalar::F64;
  if (leaf.bits == 1)
    return Scalar::Bool;
  if (leaf.kind != Leaf::Integer || leaf.isSplit)
    return Scalar::I32;
  return leaf.bits > 32 ? Scalar::I64 : leaf.bits == 16 && native16Bit_ ? Scalar::I16 : Scalar::I32;
}

bool holdsOnlyNumbers(const llvm::Type* type) {
  return !type->isTargetExtTy() && !type->isPointerTy() && llvm::all_of(type->subtypes(), holdsOnlyNumbers);
}

} // namespace dxilc::llvm_import
