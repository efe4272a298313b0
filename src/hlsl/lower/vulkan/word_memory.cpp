#include "hlsl/lower/vulkan/word_memory.h"

#include "hlsl/lower/core/builtins/formula.h"
#include "hlsl/lower/vulkan/abi.h"
#include "hlsl/lower/vulkan/typed_memory.h"

namespace dxilc::lower::vulkan {

namespace {

using builtins::Term;

class WordPlace final : public Place {
public:
  explicit WordPlace(const ResourcePart& part)
      : Place(part.type), resource_(part.resource), address_(part.coordinates[0]) {
    isImmutable = part.object->is(sema::ObjectClass::Srv);
    isInBuffer = true;
  }

  bool mayDifferByLane() const override {
    return offset_.variable || !address_.isConstant() || !std::ranges::all_of(resource_, &Value::isConstant);
  }

  const Place* member(Context& context, u32 position) const override {
    return part(context, context.shapes.members(type)[position].type,
                offset_.plus(abiOf(context).packed.of(type).offsets[position]));
  }

  const Place* element(Context& context, Value index) const override {
    if (type->is(TypeKind::Matrix))
      return Place::element(context, index);
    const Type* element = elementType(context, type);
    return part(context, element, offset_.plus(context, index, abiOf(context).packed.of(element).size));
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    for (size_t i = 0; i < components.size(); ++i)
      values[i] = decode(context, offsetOf(context, components[i]));
  }

  void write(Context& context, Components components, Values values) const override {
    if (isImmutable)
      return Place::write(context, components, values);
    for (size_t i = 0; i < components.size(); ++i) {
      const LinearIndex offset = offsetOf(context, components[i]);
      if (sizeOfScalar(context) != 2)
        encode(context, offset, values[i]);
      else if (i + 1 < components.size() && offsetOf(context, components[i + 1]).offset == offset.offset + 2)
        encodePair(context, offset, values[i], values[i + 1]), ++i;
      else
        encodeHalf(context, offset, values[i]);
    }
  }

  Value atomic(Context& context, u32 component, const Atomic& operation) const override {
    if (isImmutable)
      return Place::atomic(context, component, operation);
    if (sizeOfScalar(context) != 4)
      context.fail("in Vulkan, a 64-bit atomic operation needs a structured buffer or a texture");
    return wordAt(context, indexOf(context, offsetOf(context, component)))->atomic(context, 0, operation);
  }

private:
  const Place* part(Context& context, const Type* partType, LinearIndex offset) const {
    auto* place = context.arena.make<WordPlace>(*this);
    place->type = partType;
    place->offset_ = offset;
    return place;
  }

  u32 sizeOfScalar(const Context& context) const {
    if (!type->isNumeric() && !type->is(sema::ObjectKind::BufferPointer))
      context.fail("a byte-address buffer cannot hold a '{}'", sema::spell(type));
    return type->isNumeric() ? sema::storageSize(type->scalar) : 8;
  }

  LinearIndex offsetOf(const Context& context, u32 component) const {
    const bool isByColumns =
        type->is(TypeKind::Matrix) && !context.program.isRowMajor(type) && !abiOf(context).options.rawMatricesByRow;
    const u32 position = isByColumns ? component % type->columns * type->rows + component / type->columns : component;
    return offset_.plus(position * sizeOfScalar(context));
  }

  const Place* wordAt(Context& context, Term index) const {
    return placeIn(context, context.types.scalar(Scalar::UInt), {resource_, Packing::Scalar, !isImmutable},
                   context.list({context.builder.int32(0), index.value()}));
  }
  Term loadWord(Context& context, Term index) const { return index.with(wordAt(context, index)->load(context)[0]); }

  /// Of a scalar of 32 bits or more. All those of a value share the division of its address.
  Term indexOf(Context& context, const LinearIndex& offset) const {
    const Term first = Term(context, Scalar::UInt, address_) >> 2;
    const LinearIndex words{offset.variable, offset.scale / 4, offset.offset / 4};
    return first.with(words.plus(context, first.value()).value(context));
  }
  Term byteOf(Context& context, const LinearIndex& offset) const {
    return {context, Scalar::UInt, offset.plus(context, address_).value(context)};
  }

  Value decode(Context& context, const LinearIndex& offset) const {
    if (sizeOfScalar(context) == 2) {
      const Term byte = byteOf(context, offset);
      const Term word = loadWord(context, byte >> 2);
      return (word >> ((byte & 2) << 3)).to(Scalar::UInt16).bitsAs(type->scalar).value();
    }
    const Term index = indexOf(context, offset);
    const Term low = loadWord(context, index);
    if (sizeOfScalar(context) == 4)
      return low.bitsAs(sema::storageScalar(type->scalar)).to(type->scalar).value();
    const Term high = loadWord(context, index + 1);
    return fromWords(context, context.slotType(type), builtins::valuesOf({low, high}));
  }

  void encode(Context& context, const LinearIndex& offset, Value value) const {
    const Term index = indexOf(context, offset);
    if (sizeOfScalar(context) == 4) {
      const Term word = Term(context, type->scalar, value).to(sema::storageScalar(type->scalar)).bitsAs(Scalar::UInt);
      return wordAt(context, index)->store(context, builtins::valuesOf({word}));
    }
    const Values words = toWords(context, value);
    wordAt(context, index)->store(context, words.first(1));
    wordAt(context, index + 1)->store(context, words.last(1));
  }

  Term widened(Context& context, Value half) const {
    return Term(context, type->scalar, half).bitsAs(Scalar::UInt16).to(Scalar::UInt);
  }

  /// Another thread may be writing the other half of the word.
  void encodeHalf(Context& context, const LinearIndex& offset, Value value) const {
    const Term byte = byteOf(context, offset);
    const Term shift = (byte & 2) << 3;
    const Place* word = wordAt(context, byte >> 2);
    word->atomic(context, 0, {ops::AtomicOp::And, (shift.with(0xFFFF0000) >> shift).value(), {}});
    word->atomic(context, 0, {ops::AtomicOp::Or, (widened(context, value) << shift).value(), {}});
  }

  void encodePair(Context& context, const LinearIndex& offset, Value first, Value second) const {
    const Term byte = byteOf(context, offset);
    context.builder.beginIf(equal(byte & 2, 0).value());
    const Term low = widened(context, first);
    const Term word = low | (widened(context, second) << 16);
    wordAt(context, byte >> 2)->store(context, builtins::valuesOf({word}));
    context.builder.beginElse();
    encodeHalf(context, offset, first);
    encodeHalf(context, offset.plus(2), second);
    context.builder.end();
  }

  Values resource_;
  Value address_;
  LinearIndex offset_;
};

} // namespace

const Place* bytesAt(Context& context, const ResourcePart& part) { return context.arena.make<WordPlace>(part); }

} // namespace dxilc::lower::vulkan
