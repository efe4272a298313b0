// Places within one leaf of any kind of memory: swizzles, run-time components and bit-fields.

#include "base/small_vector.h"
#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/bit_fields.h"
#include "hlsl/lower/core/place.h"

namespace dxilc::lower {
namespace {

class SwizzlePlace final : public Place {
public:
  SwizzlePlace(const Type* partType, const Place* whole, Components components)
      : Place(partType, *whole), whole_(whole), components_(components) {}

  const Place* element(Context& context, Value index) const override {
    // Other threads may own the other components, so a write must touch only its own.
    if (index.isConstant() || isImmutable || !type->is(TypeKind::Vector) || !whole_->type->is(TypeKind::Vector))
      return Place::element(context, index);
    const Values positions =
        context.generate(components_.size(), [&](u32 i) { return context.builder.int32(components_[i]); });
    return whole_->element(context, pick(context, positions, index));
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    const auto mapped = inWhole(components);
    whole_->read(context, asSpan(mapped), values);
  }
  void write(Context& context, Components components, Values values) const override {
    const auto mapped = inWhole(components);
    whole_->write(context, asSpan(mapped), values);
  }
  Value atomic(Context& context, u32 component, const Atomic& operation) const override {
    return whole_->atomic(context, components_[component], operation);
  }

private:
  SmallVector<u16, 16> inWhole(Components components) const {
    SmallVector<u16, 16> mapped;
    for (const u16 component : components)
      mapped.push_back(components_[component]);
    return mapped;
  }

  const Place* whole_;
  Components components_;
};

/// A component or row that is chosen at run time, in memory that cannot be indexed so finely.
class SelectedPlace final : public Place {
public:
  SelectedPlace(const Type* partType, const Place* whole, Value index)
      : Place(partType, *whole), whole_(whole), index_(index) {}

  void read(Context& context, Components components, std::span<Value> values) const override {
    const Values all = whole_->load(context);
    const u32 width = type->components();
    for (size_t i = 0; i < components.size(); ++i) {
      const Values choices =
          context.generate(all.size() / width, [&](u32 at) { return all[at * width + components[i]]; });
      values[i] = pick(context, choices, index_);
    }
  }

  void write(Context& context, Components components, Values values) const override {
    ir::Builder& builder = context.builder;
    const std::span<Value> all = context.arena.copy(whole_->load(context));
    const u32 width = type->components();
    for (u32 at = 0; at * width < all.size(); ++at) {
      const Value isChosen = builder.compare(ir::Predicate::Eq, index_, builder.int32(at));
      for (size_t i = 0; i < components.size(); ++i) {
        Value& slot = all[at * width + components[i]];
        slot = builder.select(isChosen, values[i], slot);
      }
    }
    whole_->store(context, all);
  }

private:
  const Place* whole_;
  Value index_;
};

class BitFieldPlace final : public Place {
public:
  BitFieldPlace(const Place* unit, const sema::Field& field) : Place(field.type, *unit), unit_(unit), field_(field) {}

  void read(Context& context, Components, std::span<Value> values) const override {
    std::fill(values.begin(), values.end(), extractBitField(context, unit_->load(context)[0], field_));
  }
  void write(Context& context, Components, Values values) const override {
    unit_->store(context, context.single(insertBitField(context, unit_->load(context)[0], field_, values[0])));
  }

private:
  const Place* unit_;
  const sema::Field& field_;
};

} // namespace

const Place* Place::element(Context& context, Value index) const {
  if (!type->isNumeric())
    context.fail("an element of this '{}' cannot be accessed on its own", sema::spell(type));
  const Type* part = elementType(context, type);
  if (!index.isConstant())
    return context.arena.make<SelectedPlace>(part, this, index);
  const u64 first = context.bitsOf(index).value_or(0) * part->components();
  return swizzleOf(context, this, part,
                   allComponents(type).subspan(first < type->components() ? first : 0, part->components()));
}

const Place* swizzleOf(Context& context, const Place* place, const Type* type, Components components) {
  return context.arena.make<SwizzlePlace>(type, requireShallow(context, place), components);
}

const Place* fieldOf(Context& context, const Place* place, u32 field) {
  const Place* member = place->member(context, context.shapes.ofStruct(place->type).memberOfField[field]);
  const sema::Field& declaration = place->type->record->fields[field];
  return declaration.bitWidth == 0 ? member : context.arena.make<BitFieldPlace>(member, declaration);
}

} // namespace dxilc::lower
