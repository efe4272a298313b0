#include "hlsl/lower/core/long_vectors.h"

#include "hlsl/lower/core/arithmetic.h"

namespace dxilc::lower {
namespace {

class VectorPlace final : public WholePlace {
public:
  VectorPlace(const Type* vector, ir::ObjectId object) : WholePlace(vector), object_(object) { root = this; }

  Values load(Context& context) const override {
    return unpackLanes(context, context.builder.load(object_, context.builder.int32(0)));
  }
  void store(Context& context, Values values) const override {
    context.builder.store(object_, context.builder.int32(0), packLanes(context, values));
  }

private:
  ir::ObjectId object_;
};

/// A vector in memory, or one of its lanes. A bool is an i32 there.
class LanesPlace final : public Place {
public:
  LanesPlace(const Type* vector, ir::ObjectId object) : Place(vector), object_(object) { root = this; }
  LanesPlace(const Type* scalar, const LanesPlace& whole, LinearIndex lane)
      : Place(scalar, whole), object_(whole.object_), firstLane_(lane) {}

  static Scalar storedScalar(const Type* type) { return type->scalar == Scalar::Bool ? Scalar::UInt : type->scalar; }

  const Place* element(Context& context, Value index) const override {
    return context.arena.make<LanesPlace>(elementType(context, type), *this, firstLane_.plus(context, index));
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    const Scalar stored = storedScalar(type);
    if (type->is(TypeKind::Vector) && components.size() > 1) {
      const Values lanes = unpackLanes(context, access(context, Op::Load, {context.irType(stored), type->columns}, {}));
      return placeOf(context, type, convertEach(context, type, lanes, stored, type->scalar))
          ->read(context, components, values);
    }
    for (size_t i = 0; i < components.size(); ++i) {
      const Value lane =
          access(context, Op::Load, context.irType(stored), {firstLane_.plus(components[i]).value(context)});
      values[i] = convert(context, lane, stored, type->scalar);
    }
  }

  void write(Context& context, Components components, Values values) const override {
    const Scalar stored = storedScalar(type);
    if (components.size() > 1 && std::ranges::equal(components, allComponents(type))) {
      access(context, Op::Store, {}, {packLanes(context, convertEach(context, type, values, type->scalar, stored))});
      return;
    }
    values = convert(context, values, type->scalar, stored);
    for (size_t i = 0; i < components.size(); ++i)
      access(context, Op::Store, {}, {values[i], firstLane_.plus(components[i]).value(context)});
  }

private:
  Value access(Context& context, Op op, ir::Type result, std::initializer_list<Value> operands) const {
    return context.builder.make(op, result, static_cast<u32>(object_), operands);
  }

  ir::ObjectId object_;
  LinearIndex firstLane_;
};

} // namespace

Value packLanes(Context& context, Values slots) {
  ir::Builder& builder = context.builder;
  const ir::Type type(builder.typeOf(slots[0]).scalar(), static_cast<u32>(slots.size()));
  const std::optional<u64> bits = context.bitsOf(slots[0]);
  if (bits && std::ranges::all_of(slots, [&](Value slot) { return slot == slots[0]; }))
    return builder.constant(type, *bits);
  return builder.make(Op::MakeVector, type, 0, slots);
}

Values unpackLanes(Context& context, Value vector) {
  const ir::Type type = context.builder.typeOf(vector);
  return context.generate(
      type.lanes(), [&](u32 lane) { return context.builder.make(Op::ExtractLane, type.scalar(), lane, {vector}); });
}

const Place* makeVectorLocal(Context& context, const sema::Variable& variable) {
  const Type* type = variable.type;
  ir::Object object{.storage = ir::Storage::Local, .name = variable.name, .loc = context.builder.location()};
  if (variable.isIndexed || type->scalar == Scalar::Bool) {
    const ir::Type lanes(context.irType(LanesPlace::storedScalar(type)), type->columns);
    object.record =
        context.module.arena.make<ir::RecordType>(ir::RecordType{.kind = ir::RecordType::Leaf, .leaf = lanes});
    return context.arena.make<LanesPlace>(type, context.builder.declare(object));
  }
  object.element = {context.irType(type->scalar), type->columns};
  object.count = 1;
  return context.arena.make<VectorPlace>(type, context.builder.declare(object));
}

} // namespace dxilc::lower
