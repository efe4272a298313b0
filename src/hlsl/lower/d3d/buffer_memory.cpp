#include "hlsl/lower/d3d/buffer_memory.h"

#include "base/small_vector.h"
#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/long_vectors.h"
#include "hlsl/lower/core/wide_scalars.h"
#include "hlsl/lower/d3d/abi.h"
#include "hlsl/lower/d3d/dxc_habits.h"
#include "ir/buffer_access.h"

namespace dxilc::lower::d3d {
namespace {

/// How the scalars of a leaf travel.
struct Transfer {
  Transfer(const Context& context, Scalar leafScalar, bool isStructured)
      : scalar(leafScalar), size(sema::storageSize(scalar)),
        words(size == 8 && !ir::movesWideNumbers(context.target()) ? 2 : 1),
        overload(words == 2 ? ir::Scalar::I32 : context.irType(sema::storageScalar(scalar))),
        alignment(isStructured ? size : std::min(size, 4U)) {}

  Scalar scalar;
  u32 size;
  /// The values for each scalar.
  u32 words;
  ir::Scalar overload;
  u32 alignment;
};

class BufferPlace final : public Place {
public:
  /// `element` is the index in a structured buffer, or nothing.
  BufferPlace(const Type* placeType, const ResourcePart& part, Value element, LinearIndex offset)
      : Place(placeType), resource_{part.resource[0], part.resource[1]}, element_(element), offset_(offset),
        status_(part.status) {
    isImmutable = sema::classOf(part.object->object) == sema::ObjectClass::Srv && !status_;
    isInBuffer = true;
  }

  bool mayDifferByLane() const override {
    return offset_.variable || (element_ && !element_.isConstant()) ||
           !std::ranges::all_of(resource_, &Value::isConstant);
  }

  const Place* member(Context& context, u32 position) const override {
    return part(context, context.shapes.members(type)[position].type,
                offset_.plus(abiOf(context).packed.of(type).offsets[position]), 1);
  }

  const Place* element(Context& context, Value index) const override {
    const Type* element = elementType(context, type);
    const u32 size = abiOf(context).packed.of(element).size;
    if (isColumnMajor(context))
      return part(context, element, offset_.plus(context, index, sema::storageSize(type->scalar)), type->rows);
    return part(context, element, offset_.plus(context, index, size * spacing_), 1);
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    const Transfer transfer = transferOf(context);
    const Wanted wanted = inMemoryOrder(context, components);
    const Value handle = handleOf(context, resource_);
    const LinearIndex start = offset_.scaled(context);
    for (size_t first = 0, last = 0; first < wanted.size(); first = last) {
      const u32 base = wanted[first].position;
      while (last < wanted.size() && (wanted[last].position - base) * transfer.words < ir::bufferAccessWidth)
        ++last;
      const u32 count = (wanted[last - 1].position - base + 1) * transfer.words;
      const Value loaded = accessAt(context, transfer, handle, start.plus(base * transfer.size))
                               .load(context.builder, transfer.overload, count);
      if (status_)
        *status_ = context.builder.extract(loaded, ir::bufferAccessWidth, ir::Scalar::I32);
      for (size_t i = first; i < last; ++i)
        values[wanted[i].slot] = decode(context, transfer, loaded, (wanted[i].position - base) * transfer.words);
    }
  }

  void write(Context& context, Components components, Values values) const override {
    if (isImmutable)
      return Place::write(context, components, values);
    const Transfer transfer = transferOf(context);
    const Wanted wanted = inMemoryOrder(context, components);
    const Value handle = handleOf(context, resource_);
    const LinearIndex start = offset_.scaled(context);
    for (size_t next = 0; next < wanted.size();) {
      const u32 base = wanted[next].position;
      Run run;
      while (next < wanted.size() && run.size() < ir::bufferAccessWidth &&
             wanted[next].position == base + run.size() / transfer.words)
        encode(context, transfer, values[wanted[next++].slot], run);
      accessAt(context, transfer, handle, start.plus(base * transfer.size)).store(context.builder, asSpan(run));
    }
  }

  Values load(Context& context) const override {
    if (!sema::isLongVector(type))
      return Place::load(context);
    ir::Builder& builder = context.builder;
    const Transfer transfer = transferOf(context);
    const ir::Type vector(transfer.overload, type->columns);
    const Value handle = handleOf(context, resource_);
    const auto [first, second] = coordinates(context, offset_);
    const Value loaded =
        builder.dxil(Op::RawBufferVectorLoad, vector, {handle, first, second, builder.int32(transfer.alignment)});
    if (status_)
      *status_ = builder.extract(loaded, 1, ir::Scalar::I32);
    return unpackLanes(
        context, convert(context, builder.extract(loaded, 0, vector), sema::storageScalar(type->scalar), type->scalar));
  }

  void store(Context& context, Values values) const override {
    if (!sema::isLongVector(type) || isImmutable)
      return Place::store(context, values);
    ir::Builder& builder = context.builder;
    const Value vector = convert(context, packLanes(context, values), type->scalar, sema::storageScalar(type->scalar));
    const Value handle = handleOf(context, resource_);
    const auto [first, second] = coordinates(context, offset_);
    builder.dxil(Op::RawBufferVectorStore, builder.typeOf(vector),
                 {handle, first, second, vector, builder.int32(transferOf(context).alignment)});
  }

  Value atomic(Context& context, u32 component, const Atomic& operation) const override {
    if (isImmutable)
      return Place::atomic(context, component, operation);
    const Value handle = handleOf(context, resource_);
    const LinearIndex offset = offset_.plus(positionOf(context, component) * sema::storageSize(type->scalar));
    return ir::resourceAtomic(context.builder, handle, coordinates(context, offset), operation.op, operation.value,
                              operation.expected);
  }

private:
  struct Access {
    /// In scalars from the start of the leaf.
    u32 position;
    /// In the caller's list.
    u32 slot;
  };
  using Wanted = SmallVector<Access, 16>;
  using Run = SmallVector<Value, ir::bufferAccessWidth>;

  const Place* part(Context& context, const Type* partType, LinearIndex offset, u32 spacing) const {
    auto* place = context.arena.make<BufferPlace>(*this);
    place->type = partType;
    place->offset_ = offset;
    place->spacing_ = spacing;
    return place;
  }

  bool isColumnMajor(const Context& context) const {
    return type->is(TypeKind::Matrix) && !context.program.isRowMajor(type);
  }

  u32 positionOf(const Context& context, u32 component) const {
    return isColumnMajor(context) ? component % type->columns * type->rows + component / type->columns
                                  : component * spacing_;
  }

  Transfer transferOf(const Context& context) const {
    if (!type->isNumeric())
      context.fail("a buffer cannot hold an object of type '{}'", sema::spell(type));
    return {context, type->scalar, static_cast<bool>(element_)};
  }

  Wanted inMemoryOrder(const Context& context, Components components) const {
    Wanted wanted;
    for (u32 slot = 0; slot < components.size(); ++slot)
      wanted.push_back({positionOf(context, components[slot]), slot});
    std::sort(wanted.begin(), wanted.end(), [](const Access& a, const Access& b) {
      return a.position != b.position ? a.position < b.position : a.slot < b.slot;
    });
    return wanted;
  }

  std::array<Value, 2> coordinates(Context& context, const LinearIndex& offset) const {
    if (element_)
      return {element_, offset.value(context)};
    return {offset.value(context), context.builder.undef(ir::Scalar::I32)};
  }

  ir::BufferAccess accessAt(Context& context, const Transfer& transfer, Value handle, const LinearIndex& offset) const {
    return {handle, coordinates(context, offset), transfer.alignment};
  }

  static Value decode(Context& context, const Transfer& transfer, Value loaded, u32 position) {
    const Value value = context.builder.extract(loaded, position, transfer.overload);
    if (transfer.words == 2)
      return joinWords(context, transfer.scalar, value, context.builder.extract(loaded, position + 1, ir::Scalar::I32));
    return convert(context, value, sema::storageScalar(transfer.scalar), transfer.scalar);
  }

  static void encode(Context& context, const Transfer& transfer, Value value, Run& run) {
    if (transfer.words == 1)
      return run.push_back(convert(context, value, transfer.scalar, sema::storageScalar(transfer.scalar)));
    for (const Value word : splitWords(context, transfer.scalar, value))
      run.push_back(word);
  }

  std::array<Value, 2> resource_;
  Value element_;
  LinearIndex offset_;
  /// The distance in scalars between a vector's components. A row of a column-major matrix is spread out.
  u32 spacing_ = 1;
  Value* status_;
};

} // namespace

const Place* structuredElement(Context& context, const ResourcePart& part) {
  return context.arena.make<BufferPlace>(part.type, part, part.coordinates[0], LinearIndex{});
}

const Place* bytesAt(Context& context, const ResourcePart& part) {
  const Type* type = part.use == Use::Read ? dxc::typeOfRawLoad(context, part.type) : part.type;
  return context.arena.make<BufferPlace>(type, part, Value(), LinearIndex().plus(context, part.coordinates[0]));
}

} // namespace dxilc::lower::d3d
