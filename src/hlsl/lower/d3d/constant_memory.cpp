#include "hlsl/lower/d3d/constant_memory.h"

#include "base/small_vector.h"
#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/wide_scalars.h"
#include "hlsl/lower/d3d/abi.h"

namespace dxilc::lower::d3d {
namespace {

/// From a row of four words.
Value decodeFromWords(Context& context, Scalar scalar, Value row, u32 byte) {
  ir::Builder& builder = context.builder;
  Value word = builder.extract(row, byte / 4, ir::Scalar::I32);
  if (sema::storageSize(scalar) == 8)
    return joinWords(context, scalar, word, builder.extract(row, byte / 4 + 1, ir::Scalar::I32));
  if (byte % 4 != 0)
    word = builder.binary(Op::ShrU, word, builder.int32(16));
  if (sema::storageSize(scalar) == 2)
    word = builder.cast(Op::Trunc, word, ir::Scalar::I16);
  const Scalar stored = sema::storageScalar(scalar);
  return convert(context, builder.cast(Op::Bitcast, word, context.irType(stored)), stored, scalar);
}

class ConstantPlace final : public Place {
public:
  ConstantPlace(const Type* placeType, const ConstantSource* source, u32 offset)
      : Place(placeType), source_(source), offset_(offset) {
    isImmutable = isInBuffer = true;
  }

  bool mayDifferByLane() const override {
    return row_.variable || !source_->range.isConstant() || !source_->index.isConstant();
  }

  const Place* member(Context& context, u32 position) const override {
    ConstantPlace* member = part(context, context.shapes.members(type)[position].type);
    member->offset_ += abiOf(context).rows.of(type).offsets[position];
    if (type->hasObjects())
      member->resource_ += abiOf(context).resources.countsWithin(type)[position];
    return member;
  }

  const Place* element(Context& context, Value index) const override {
    const bool isArray = type->is(TypeKind::Array);
    if (!isArray && !(type->is(TypeKind::Matrix) && type->rows > 1 && context.program.isRowMajor(type)))
      return Place::element(context, index);
    ConstantPlace* element = part(context, elementType(context, type));
    element->row_ = row_.plus(context, index, abiOf(context).rows.strideOf(element->type) / sema::layoutRowSize);
    if (const u32 resources = abiOf(context).resources.countWithin(element->type))
      element->chooseResources(context, index, type->count, resources);
    return element;
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    if (!type->isNumeric())
      return readResource(context, components, values, ResourceUse::Access);
    const Value handle = handleOf(context, std::array{source_->range, source_->index});
    const LinearIndex start = row_.plus(offset_ / sema::layoutRowSize).scaled(context);
    if (const std::optional<u64> range = context.bitsOf(source_->range); range && row_.variable)
      context.module.indexedConstants.push_back({static_cast<u32>(*range), offset_});
    SmallVector<Value> rows;
    for (size_t i = 0; i < components.size(); ++i) {
      const u32 byte = offset_ % sema::layoutRowSize + byteOf(context, components[i]);
      const u32 row = byte / sema::layoutRowSize;
      if (row >= rows.size())
        rows.resize(row + 1);
      if (!rows[row])
        rows[row] = loadRow(context, handle, start.plus(row).value(context));
      values[i] = decode(context, rows[row], byte % sema::layoutRowSize);
    }
  }

  Values loadToKeep(Context& context) const override {
    if (!type->isResource())
      return load(context);
    const std::span<Value> slots = context.allocateFor(type);
    readResource(context, allComponents(type), slots, ResourceUse::Copy);
    return slots;
  }

private:
  ConstantPlace* part(Context& context, const Type* partType) const {
    auto* place = context.arena.make<ConstantPlace>(*this);
    place->type = partType;
    return place;
  }

  u32 byteOf(const Context& context, u32 component) const {
    const u32 size = sema::storageSize(type->scalar);
    if (!type->is(TypeKind::Matrix))
      return component * size;
    const u32 row = component / type->columns, column = component % type->columns;
    const u32 stride = abiOf(context).rows.vectorStrideOf(type);
    return context.program.isRowMajor(type) ? row * stride + column * size : column * stride + row * size;
  }

  /// A 64-bit enum in a struct, or any number with a packoffset, may start at an odd word.
  bool isReadAsWords() const { return source_->isTextureBuffer || offset_ % sema::storageSize(type->scalar) != 0; }

  Scalar loadedScalar() const { return type->scalar == Scalar::Bool || isReadAsWords() ? Scalar::UInt : type->scalar; }

  Value loadRow(Context& context, Value handle, Value row) const {
    ir::Builder& builder = context.builder;
    if (source_->isTextureBuffer)
      return builder.dxil(Op::BufferLoad, ir::Scalar::I32, {handle, row, builder.undef(ir::Scalar::I32)});
    return builder.dxil(Op::CBufferLoadLegacy, context.irType(loadedScalar()), {handle, row});
  }

  Value decode(Context& context, Value row, u32 byte) const {
    if (isReadAsWords())
      return decodeFromWords(context, type->scalar, row, byte);
    const Value value =
        context.builder.extract(row, byte / sema::storageSize(type->scalar), context.irType(loadedScalar()));
    return convert(context, value, loadedScalar(), type->scalar);
  }

  /// Each element has resources of its own, so a run-time index is a choice between them.
  void chooseResources(Context& context, Value index, u32 count, u32 stride) {
    if (const std::optional<u64> known = context.bitsOf(index)) {
      resource_ += *known < count ? static_cast<u32>(*known) * stride : 0;
      return;
    }
    choice_ = context.arena.make<Choice>(choice_, index, count, stride);
  }

  struct Choice {
    const Choice* outer;
    Value index;
    u32 count, stride;
  };

  static Value chosenResource(Context& context, const Choice* choice, u32 resource, ResourceUse use) {
    if (!choice)
      return abiOf(context).resources.useWithin(context, resource, use);
    const Values choices = context.generate(choice->count, [&](u32 i) {
      return chosenResource(context, choice->outer, resource + i * choice->stride, use);
    });
    return pick(context, choices, choice->index);
  }

  void readResource(Context& context, Components components, std::span<Value> values, ResourceUse use) const {
    if (!type->isResource() || !source_->firstResource)
      context.fail("a '{}' in a buffer can be used only where that buffer is named directly", sema::spell(type));
    for (size_t i = 0; i < components.size(); ++i)
      values[i] = components[i] == 0 ? chosenResource(context, choice_, *source_->firstResource + resource_, use)
                                     : context.builder.int32(0);
  }

  const ConstantSource* source_;
  /// The place is `offset_` bytes after the start of `row_`.
  LinearIndex row_;
  u32 offset_;
  /// How many resources precede it, if every run-time index is zero.
  u32 resource_ = 0;
  const Choice* choice_ = nullptr;
};

} // namespace

const Place* constantsAt(Context& context, const Type* type, const ConstantSource& source, u32 offset) {
  return context.arena.make<ConstantPlace>(type, context.arena.make<ConstantSource>(source), offset);
}

} // namespace dxilc::lower::d3d
