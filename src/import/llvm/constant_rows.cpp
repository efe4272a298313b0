#include "import/llvm/constant_rows.h"

#include "import/llvm/buffer.h"

#include <llvm/IR/DerivedTypes.h>

namespace dxilc::llvm_import {
namespace {

/// Where its last byte ends in a constant buffer.
u32 sizeInRows(const Layout& layout, llvm::Type* type) {
  if (const RowLayout rows = RowLayout::of(type); rows.record)
    return rows.size;
  if (type->isVectorTy())
    return layout.sizeOf(type->getScalarType()) * laneCountOf(type);
  if (!type->isArrayTy() || type->getArrayNumElements() == 0)
    return layout.sizeOf(type);
  const u32 element = sizeInRows(layout, type->getArrayElementType());
  return alignUp(element, constantRowSize) * static_cast<u32>(type->getArrayNumElements() - 1) + element;
}

/// Goes down through the type, and moves each step's share of the offset from `plain` to the result. A run-time index
/// stays within the field that it starts in.
Address addressInRows(Context& context, llvm::Type* type, Address plain) {
  const Layout& layout = context.shapes.layout();
  ir::Builder& builder = context.builder;
  Address result = Address::startOf(builder, 0);
  result.range = plain.range;
  result.index = plain.index;
  while (layout.sizeOf(type) != 0) {
    if (const RowLayout rows = RowLayout::of(type); rows.record) {
      u32 field = rows.record->getNumElements() - 1;
      while (field != 0 && layout.offsetOf(rows.record, field) > plain.base)
        --field;
      plain.base -= layout.offsetOf(rows.record, field);
      result.base += rows.offsets[field];
      type = rows.record->getElementType(field);
    } else if (type->isArrayTy()) {
      type = type->getArrayElementType();
      const u32 size = layout.sizeOf(type), pitch = alignUp(sizeInRows(layout, type), constantRowSize);
      if (size == 0 || pitch == 0)
        break;
      if (plain.stride % size == 0) {
        result = result.plus(builder, plain.offsetIn(builder, size), pitch);
        plain.base = floorRemainder(plain.base, size);
        plain.stride = 0;
        continue;
      }
      // The index may run over elements and within them.
      const u32 unit = std::gcd(plain.stride, size), start = floorRemainder(plain.base, size);
      const Value units = plain.offsetIn(builder, unit), unitsInElement = builder.int32(size / unit);
      result = result.plus(builder, builder.binary(Op::DivU, units, unitsInElement), pitch);
      plain.steps =
          builder.binary(Op::Sub, builder.binary(Op::RemU, units, unitsInElement), builder.int32(start / unit));
      plain.base = start;
      plain.stride = unit;
    } else {
      break;
    }
  }
  result = result.plus(plain.base);
  return plain.stride == 0 ? result : result.plus(builder, plain.steps, plain.stride);
}

} // namespace

Values readThroughRowLayout(Context& context, llvm::Type* handle, const Address& address, Leaves leaves) {
  llvm::Type* contents = ResourceType::of(handle).element;
  const auto readLeaf = [&](const Address& start, const Leaf& leaf) {
    const Leaf alone = leaf.at(0);
    Address place = addressInRows(context, contents, start.plus(leaf.offset()));
    place.alignment = std::bit_floor(leaf.size());
    return Buffer(context, handle, place).read({&alone, 1});
  };
  return context.concatenate(leaves.size(), [&](u32 i) {
    // LLVM copies neighbours as one integer, but the buffer may hold them apart.
    const Address start = address.plus(leaves[i].offset());
    const LeafList declared = context.shapes.within(contents, start.base, start.base + leaves[i].size());
    if (declared.size() <= 1)
      return readLeaf(address, leaves[i]);
    const Leaf whole = leaves[i].at(0);
    const Values parts = context.concatenate(declared.size(), [&](u32 j) { return readLeaf(start, declared[j]); });
    return context.integers.reinterpret(asSpan(declared), parts, {&whole, 1});
  });
}

} // namespace dxilc::llvm_import
