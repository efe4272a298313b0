// A variable that stands for memory other than its own has the values that pass through its name.

#include "hlsl/lower/core/describer.h"

namespace dxilc::lower {
namespace {

using ir::DebugNote;

/// Does just what another place does, and notes what is read and written.
class WatchedPlace final : public Place {
public:
  WatchedPlace(Context& context, const Place* place, VariablePart part, const Type* noted)
      : Place(*place), context_(context), place_(place), part_(part), noted_(noted) {}

  const Place* member(Context& context, u32 position) const override {
    return partOf(place_->member(context, position), context.shapes.members(type)[position].firstSlot);
  }

  const Place* element(Context& context, Value index) const override {
    const Place* element = place_->element(context, index);
    const u64 firstSlot = context.bitsOf(index).value_or(~0U) * context.shapes.slots(element->type);
    return partOf(element, firstSlot < context.shapes.slots(type) ? std::optional<u32>(firstSlot) : std::nullopt);
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    place_->read(context, components, values);
    noteComponents(DebugNote::Seen, components, values);
  }

  void write(Context& context, Components components, Values values) const override {
    place_->write(context, components, values);
    isKnown() ? noteComponents(DebugNote::Assigned, components, values) : forget();
  }

  Value atomic(Context& context, u32 component, const Atomic& operation) const override {
    forget();
    return place_->atomic(context, component, operation);
  }

  Values load(Context& context) const override { return seen(place_->load(context)); }
  Values loadToKeep(Context& context) const override { return seen(place_->loadToKeep(context)); }

  void store(Context& context, Values values) const override {
    place_->store(context, values);
    noteValues(context, DebugNote::Assigned, part_, noted_, isKnown() ? values : Values());
  }

  bool mayDifferByLane() const override { return place_->mayDifferByLane(); }

  const Place* describe(Context& context, VariablePart part) const override {
    // A value may be handed from one variable to the next any number of times.
    constexpr u32 mostWatchers = 16;
    if (watchers_ < mostWatchers)
      return watch(context, this, part, watchers_ + 1);
    return isImmutable ? exposed()->describe(context, part) : this;
  }

  const Place* exposed() const override {
    if (!isImmutable)
      forget();
    return place_->exposed();
  }

  static const Place* watch(Context& context, const Place* place, VariablePart part, u32 watchers) {
    auto* watched = context.arena.make<WatchedPlace>(context, place, part, place->type);
    watched->watchers_ = watchers;
    watched->forget();
    return watched;
  }

private:
  /// Whether it is known which slots the place has. Otherwise they are among those of `noted_`.
  bool isKnown() const { return !isAnywhere_; }
  void forget() const { noteValues(context_, DebugNote::Assigned, part_, noted_, {}); }

  const Place* partOf(const Place* inner, std::optional<u32> firstSlot) const {
    const bool isPlaced = isKnown() && firstSlot;
    auto* part = context_.arena.make<WatchedPlace>(context_, inner, part_, isPlaced ? inner->type : noted_);
    part->part_.firstSlot += isPlaced ? *firstSlot : 0;
    part->isAnywhere_ = !isPlaced;
    part->watchers_ = watchers_;
    return part;
  }

  Values seen(Values values) const {
    if (isKnown())
      noteValues(context_, DebugNote::Seen, part_, type, values);
    return values;
  }

  void noteComponents(DebugNote::Kind kind, Components components, Values values) const {
    for (size_t i = 0; isKnown() && type->isNumeric() && i < components.size(); ++i)
      context_.builder.noteValue(kind, part_.instance, part_.firstSlot + components[i], values[i]);
  }

  Context& context_;
  const Place* place_;
  VariablePart part_;
  const Type* noted_;
  bool isAnywhere_ = false;
  u32 watchers_ = 0;
};

} // namespace

/// What can change in other ways than through this place has no value.
const Place* Place::describe(Context& context, VariablePart part) const {
  const u32 slots = context.shapes.slots(type);
  const bool isWatched = (isImmutable || root) && slots != 0 && slots <= ir::mostSlotsNoted;
  return isWatched ? WatchedPlace::watch(context, this, part, 1) : this;
}

} // namespace dxilc::lower
