#include "hlsl/lower/core/long_vectors.h"

#include "hlsl/lower/d3d/record_memory.h"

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
  if (variable.isIndexed || type->scalar == Scalar::Bool) {
    const ir::ObjectId memory = makeRecord(context, type, ir::Storage::Local, VectorForm::Native, variable.name);
    Place* place = placeOfRecord(context, type, memory, {}, VectorForm::Native);
    place->root = place;
    return place;
  }
  ir::Object object{.storage = ir::Storage::Local, .name = variable.name, .loc = context.builder.location()};
  object.element = {irType(type->scalar), type->columns};
  object.count = 1;
  return context.arena.make<VectorPlace>(type, context.builder.declare(object));
}

} // namespace dxilc::lower
