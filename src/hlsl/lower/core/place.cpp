// What every place can do, and the places that hold or guard a value.

#include "hlsl/lower/core/place.h"

#include "hlsl/lower/core/casts.h"
#include "hlsl/lower/core/describer.h"
#include "hlsl/lower/core/flat_memory.h"

#include <array>

namespace dxilc::lower {
namespace {

/// Up to here an aggregate is read whole and then written. A larger one goes part by part, to keep few values alive.
constexpr u32 maxSlotsCopiedAtOnce = 64;
/// A longer array is copied in a loop, which keeps the optimiser from promoting it.
constexpr u32 maxSlotsCopiedInLine = 1024;

constexpr auto componentNumbers = [] {
  std::array<u16, 1024> numbers{};
  for (size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = static_cast<u16>(i);
  return numbers;
}();

/// Calls `visit(part, firstSlot)` for each member or element of an aggregate that has slots.
template <class Visit> void forEachPart(Context& context, const Place* place, Visit&& visit) {
  const Type* type = place->type;
  if (type->is(TypeKind::Array)) {
    const u32 stride = context.shapes.slots(type->element);
    for (u32 i = 0; stride != 0 && i < type->count; ++i)
      visit(place->element(context, context.builder.int32(i)), i * stride);
    return;
  }
  const std::span<const Member> members = context.shapes.members(type);
  for (u32 i = 0; i < members.size(); ++i)
    if (members[i].slots != 0)
      visit(place->member(context, i), members[i].firstSlot);
}

void loadInto(Context& context, const Place* place, Value* values) {
  if (sema::isLongVector(place->type)) {
    std::ranges::copy(place->load(context), values);
    return;
  }
  if (!place->type->isAggregate())
    return place->read(context, allComponents(place->type), {values, leafSlots(place->type)});
  forEachPart(context, place, [&](const Place* part, u32 firstSlot) { loadInto(context, part, values + firstSlot); });
}

void copyInLoop(Context& context, const Place* destination, const Place* source) {
  ir::Builder& builder = context.builder;
  const Value zero = builder.int32(0);
  const ir::Region loop = builder.beginLoop({}, {&zero, 1});
  const Value index = builder.param(loop, 0);
  const Place* from = source->element(context, index);
  copy(context, destination->element(context, index), from);
  const Value next = builder.binary(Op::Add, index, builder.int32(1));
  builder.beginIf(builder.compare(ir::Predicate::Eq, next, builder.int32(destination->type->count)));
  builder.exit(loop);
  builder.end();
  builder.continueLoop(loop, {&next, 1});
  builder.end();
}

class ValuePlace final : public Place {
public:
  ValuePlace(const Type* valueType, Values values) : Place(valueType), values_(values) { isImmutable = true; }

  const Place* member(Context& context, u32 position) const override {
    const Member& member = context.shapes.members(type)[position];
    return part(context, member.type, member.firstSlot);
  }

  const Place* element(Context& context, Value index) const override {
    constexpr u32 maxComponentsSelected = 16;
    if (!index.isConstant())
      return type->isNumeric() && type->components() <= maxComponentsSelected
                 ? Place::element(context, index)
                 : putInMemory(context, type, values_)->element(context, index);
    const Type* element = elementType(context, type);
    const u64 firstSlot = context.bitsOf(index).value_or(0) * context.shapes.slots(element);
    return firstSlot < values_.size() ? part(context, element, static_cast<u32>(firstSlot)) : zerosOf(context, element);
  }

  void read(Context&, Components components, std::span<Value> values) const override {
    for (size_t i = 0; i < components.size(); ++i)
      values[i] = values_[components[i]];
  }

  Values load(Context&) const override { return values_; }

  const Place* describe(Context& context, VariablePart part) const override {
    noteValues(context, ir::DebugNote::Assigned, part, type, values_);
    return this;
  }

private:
  const Place* part(Context& context, const Type* partType, u32 firstSlot) const {
    return placeOf(context, partType, values_.subspan(firstSlot, context.shapes.slots(partType)));
  }

  Values values_;
};

class GatheredPlace final : public Place {
public:
  GatheredPlace(const Type* structType, std::span<const Place*> members)
      : Place(structType), members_(members), mayDiffer_(std::ranges::any_of(members, &Place::mayDifferByLane)) {
    isImmutable = true;
  }

  const Place* member(Context&, u32 position) const override { return members_[position]; }
  bool mayDifferByLane() const override { return mayDiffer_; }
  /// A struct is no leaf.
  void read(Context&, Components, std::span<Value>) const override {}

private:
  std::span<const Place*> members_;
  bool mayDiffer_;
};

class FrozenPlace final : public Place {
public:
  explicit FrozenPlace(const Place* place) : Place(place->type), place_(place) { isImmutable = true; }

  const Place* member(Context& context, u32 position) const override {
    return freeze(context, place_->member(context, position));
  }
  const Place* element(Context& context, Value index) const override {
    return freeze(context, place_->element(context, index));
  }
  void read(Context& context, Components components, std::span<Value> values) const override {
    place_->read(context, components, values);
  }
  Values load(Context& context) const override { return place_->load(context); }
  const Place* describe(Context& context, VariablePart part) const override {
    return place_->describe(context, part) == place_ ? this : Place::describe(context, part);
  }

private:
  const Place* place_;
};

} // namespace

Components allComponents(const Type* leaf) { return Components(componentNumbers).first(leafSlots(leaf)); }

const Place* Place::member(Context& context, u32) const {
  context.fail("a member of this '{}' cannot be accessed on its own", sema::spell(type));
}

void Place::write(Context& context, Components, Values) const {
  context.fail("this '{}' is read-only", sema::spell(type));
}

Value Place::atomic(Context& context, u32, const Atomic&) const {
  context.fail("the destination of an atomic operation must be in groupshared memory, a node record or a UAV");
}

Values Place::load(Context& context) const {
  const std::span<Value> values = context.allocateFor(type);
  if (values.empty())
    return values;
  type->isAggregate() ? loadInto(context, this, values.data()) : read(context, allComponents(type), values);
  return values;
}

void Place::store(Context& context, Values values) const {
  if (!type->isAggregate())
    return write(context, allComponents(type), values);
  forEachPart(context, this, [&](const Place* part, u32 firstSlot) {
    lower::store(context, part, values.subspan(firstSlot, context.shapes.slots(part->type)));
  });
}

void WholePlace::read(Context& context, Components components, std::span<Value> values) const {
  placeOf(context, type, load(context))->read(context, components, values);
}

void WholePlace::write(Context& context, Components components, Values values) const {
  const std::span<Value> all = context.arena.copy(components.size() == leafSlots(type) ? values : load(context));
  for (size_t i = 0; i < components.size(); ++i)
    all[components[i]] = values[i];
  store(context, all);
}

const Type* elementType(Context& context, const Type* type) {
  if (type->is(TypeKind::Array))
    return type->element;
  return type->is(TypeKind::Matrix) ? context.types.vector(type->scalar, type->columns)
                                    : context.types.scalar(type->scalar);
}

const Type* inRowOrder(const Unit& unit, const Type* type) {
  if (!type->is(TypeKind::Matrix))
    return type;
  Type inRows = *type;
  inRows.orientation = sema::Orientation::RowMajor;
  return unit.types.intern(inRows);
}

const Place* requireShallow(Context& context, const Place* place) {
  if (place->layers >= sema::maxExpressionDepth)
    context.fail("swizzles and casts are nested more than {} deep", sema::maxExpressionDepth);
  return place;
}

const Place* placeOf(Context& context, const Type* type, Values values) {
  return context.arena.make<ValuePlace>(type, values);
}

const Place* placeOfMembers(Context& context, const Type* type, std::span<const Place*> members) {
  return context.arena.make<GatheredPlace>(type, members);
}

void markPrecise(Context& context, Values values) {
  for (const Value value : values)
    if (value.isInst())
      context.builder.markPrecise(value);
}

void store(Context& context, const Place* place, Values values) {
  if (values.empty())
    return;
  if (place->isPrecise)
    markPrecise(context, values);
  place->store(context, values);
}

void copy(Context& context, const Place* destination, const Place* source) {
  const Type* type = destination->type;
  const u32 slots = context.shapes.slots(type);
  if (!type->isAggregate() || slots <= maxSlotsCopiedAtOnce)
    return store(context, destination, source->load(context));
  if (slots == Shape::maxSlots)
    context.fail("a value of type '{}' is too large to copy", sema::spell(type));
  if (type->is(TypeKind::Array) && type->count > 1 && slots > maxSlotsCopiedInLine)
    return copyInLoop(context, destination, source);

  const bool isArray = type->is(TypeKind::Array);
  const size_t count = isArray ? type->count : context.shapes.members(type).size();
  for (u32 i = 0; i < count; ++i) {
    const auto partOf = [&](const Place* whole) {
      return isArray ? whole->element(context, context.builder.int32(i)) : whole->member(context, i);
    };
    const Place* from = partOf(source);
    copy(context, partOf(destination), from);
  }
}

Value handleOf(Context& context, Values resource) {
  // Lanes may have put different elements of an array in a variable, and the source has no index that it could mark.
  const bool isFromVariable = !resource[0].isConstant();
  return context.builder.handle(resource[0],
                                isFromVariable ? context.builder.make(Op::NonUniform, ir::Scalar::I32, 1, {resource[1]})
                                               : resource[1]);
}

const Place* freeze(Context& context, const Place* place) {
  return place->isImmutable ? place : context.arena.make<FrozenPlace>(place);
}

const Place* snapshot(Context& context, const Place* place) {
  if (place->isImmutable)
    return place;
  if (!context.shapes.of(place->type).hasArrays)
    return placeOf(context, place->type, place->load(context));
  const Place* local = makeLocal(context, place->type);
  copy(context, local, place);
  return freeze(context, local);
}

} // namespace dxilc::lower
