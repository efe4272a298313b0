#include "hlsl/lower/core/slices.h"

#include "hlsl/lower/core/arithmetic.h"

namespace dxilc::lower {
namespace {

struct Division {
  Value quotient;
  LinearIndex remainder;
};

Division divide(Context& context, const LinearIndex& index, u32 divisor) {
  if (!index.variable || index.scale % divisor == 0)
    return {scaleAndOffset(context, index.variable, index.scale / divisor, index.offset / divisor),
            LinearIndex().plus(index.offset % divisor)};
  ir::Builder& builder = context.builder;
  const Value dividend = index.value(context);
  const Value quotient = builder.binary(Op::DivU, dividend, builder.int32(divisor));
  return {quotient, {builder.binary(Op::RemU, dividend, builder.int32(divisor))}};
}

const Place* scalarAt(Context& context, const Place* place, const LinearIndex& slot) {
  const Type* type = place->type;
  if (type->is(TypeKind::Scalar) || type->is(TypeKind::Enum))
    return place;
  if (!type->is(TypeKind::Struct)) {
    const Division element = divide(context, slot, context.shapes.slots(elementType(context, type)));
    return scalarAt(context, place->element(context, element.quotient), element.remainder);
  }
  if (slot.variable || slot.offset >= context.shapes.slots(type))
    context.fail("this part of a cast names no one member of '{}'", sema::spell(type));
  const std::span<const Member> members = context.shapes.members(type);
  const auto member = std::ranges::upper_bound(members, slot.offset, {}, &Member::firstSlot) - 1;
  return scalarAt(context, place->member(context, static_cast<u32>(member - members.begin())),
                  LinearIndex().plus(slot.offset - member->firstSlot));
}

class SlicePlace final : public Place {
public:
  SlicePlace(const Type* sliceType, const Place* whole, LinearIndex firstSlot)
      : Place(sliceType, *whole), whole_(whole), firstSlot_(firstSlot) {}

  const Place* member(Context& context, u32 position) const override {
    const Member& member = context.shapes.members(type)[position];
    return context.arena.make<SlicePlace>(member.type, whole_, firstSlot_.plus(member.firstSlot));
  }

  const Place* element(Context& context, Value index) const override {
    const Type* element = elementType(context, type);
    return context.arena.make<SlicePlace>(element, whole_,
                                          firstSlot_.plus(context, index, context.shapes.slots(element)));
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    for (size_t i = 0; i < components.size(); ++i) {
      const Place* scalar = scalarAt(context, whole_, firstSlot_.plus(components[i]));
      values[i] = convert(context, scalar->load(context)[0], scalar->type->scalar, type->scalar);
    }
  }

  void write(Context& context, Components components, Values values) const override {
    for (size_t i = 0; i < components.size(); ++i) {
      const Place* scalar = scalarAt(context, whole_, firstSlot_.plus(components[i]));
      lower::store(context, scalar, convert(context, values.subspan(i, 1), type->scalar, scalar->type->scalar));
    }
  }

private:
  const Place* whole_;
  LinearIndex firstSlot_;
};

} // namespace

const Place* viewAs(Context& context, const Type* type, const Place* whole, u32 firstSlot) {
  return context.arena.make<SlicePlace>(type, requireShallow(context, whole), LinearIndex().plus(firstSlot));
}

} // namespace dxilc::lower
