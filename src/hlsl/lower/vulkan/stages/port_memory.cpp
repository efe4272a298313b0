#include "hlsl/lower/vulkan/stages/port_memory.h"

#include "hlsl/lower/core/builtins/formula.h"
#include "hlsl/lower/core/slices.h"
#include "hlsl/lower/vulkan/abi.h"
#include "hlsl/lower/vulkan/builtins/rules.h"
#include "hlsl/lower/vulkan/typed_memory.h"

namespace dxilc::lower::vulkan {

namespace {

/// A position whose y is negated as it is written.
class InvertedPlace final : public Place {
public:
  explicit InvertedPlace(const Place* position) : Place(position->type, *position), position_(position) {}

  void read(Context& context, Components components, std::span<Value> values) const override {
    position_->read(context, components, values);
    std::ranges::copy(inverted(context, components, values), values.begin());
  }
  void write(Context& context, Components components, Values values) const override {
    position_->write(context, components, inverted(context, components, values));
  }

private:
  static Values inverted(Context& context, Components components, Values values) {
    return context.generate(values.size(), [&](u32 i) {
      return components[i] == 1 ? negate(context, Scalar::Float, values[i]) : values[i];
    });
  }

  const Place* position_;
};

/// Gives an input the value that it has in Direct3D, as far as the options ask.
const Place* adjustedInput(Context& context, spv::BuiltIn builtin, const Place* place) {
  using builtins::Term;
  using enum spv::BuiltIn;
  const ops::VulkanOptions& options = abiOf(context).options;
  const Type* type = place->type;
  if ((builtin == VertexIndex && options.subtractsBaseVertex) ||
      (builtin == InstanceIndex && options.subtractsBaseInstance)) {
    const Term index(context, type->scalar, place->load(context)[0]);
    const Place* base = abiOf(context).entry->placeOfBuiltin(
        context, builtin == VertexIndex ? BaseVertex : BaseInstance, spv::StorageClass::Input, type);
    return placeOf(context, type, builtins::valuesOf({index - index.with(base->load(context)[0])}));
  }
  if (builtin == FragCoord && options.invertsW) {
    const std::span<Value> position = context.arena.copy(place->load(context));
    position[3] = (1 / Term(context, Scalar::Float, position[3])).value();
    return placeOf(context, type, position);
  }
  if (builtin == HelperInvocation)
    return placeOf(context, type, context.single(isHelperInvocation(context)));
  // A primitive that is culled has no pixels.
  return builtin == CullPrimitiveEXT ? placeOf(context, type, context.single(context.builder.boolean(false))) : place;
}

/// An array of vertices, a struct or an array of structs. Each field is a variable of its own, which takes the indices.
class PortPlace final : public Place {
public:
  PortPlace(const Type* wholeType, const StageVariable* variables, Values indices, bool isInput)
      : Place(wholeType), variables_(variables), indices_(indices) {
    isImmutable = isInput;
    // With a root, an output is passed to functions as it is. A copy would write the vertices of other threads.
    root = isInput ? nullptr : variables;
  }

  const Place* member(Context& context, u32 position) const override {
    const Member& member = context.shapes.members(type)[position];
    return part(context, member.type, variables_ + member.firstLeafField, indices_);
  }
  const Place* element(Context& context, Value index) const override {
    return part(context, type->element, variables_, context.generate(indices_.size() + 1, [&](u32 i) {
      return i < indices_.size() ? indices_[i] : index;
    }));
  }
  /// It is no leaf.
  void read(Context&, Components, std::span<Value>) const override {}

  const Place* part(Context& context, const Type* partType, const StageVariable* variables, Values indices) const {
    if (partType->innermost()->isNumeric() && context.shapes.slots(partType) != 0)
      return locate(context, *variables, indices);
    auto* place = context.arena.make<PortPlace>(*this);
    place->type = partType;
    place->variables_ = variables;
    place->indices_ = indices;
    return place;
  }

private:
  const Place* locate(Context& context, const StageVariable& variable, Values indices) const {
    const bool isBuiltin = variable.builtin != spv::BuiltIn::Max;
    Place* whole =
        placeOfVariable(context, variable.stored, variable.resource, isBuiltin ? Packing::None : Packing::Varying);
    whole->root = root;
    whole->isPrecise = variable.isPrecise;
    const Place* place = variable.isPerVertex ? whole->element(context, indices[0]) : whole;
    if (isBuiltin && isImmutable)
      place = adjustedInput(context, variable.builtin, place);
    else if (variable.builtin == spv::BuiltIn::Position && abiOf(context).options.invertsY &&
             context.stage != Stage::Hull)
      place = context.arena.make<InvertedPlace>(place);
    if (place->type->plain != variable.written->plain || variable.firstSlot != 0)
      place = viewAs(context, variable.written, place, variable.firstSlot);
    for (const Value index : indices.subspan(variable.isPerVertex))
      place = place->element(context, index);
    return place;
  }

  const StageVariable* variables_;
  Values indices_;
};

/// Each input that nothing can index is read once, at the start.
const Place* readAhead(Context& context, const Place* place) {
  const Type* type = place->type;
  if (type->isNumeric())
    return placeOf(context, type, place->load(context));
  if (!type->is(TypeKind::Struct) || context.shapes.slots(type) == 0)
    return place;
  const std::span<const Place*> members = context.arena.array<const Place*>(context.shapes.members(type).size());
  for (u32 i = 0; i < members.size(); ++i)
    members[i] = readAhead(context, place->member(context, i));
  return placeOfMembers(context, type, members);
}

} // namespace

const Place* placeOfVaryings(Context& context, const Type* type, const StageVariable* variables, bool awaitsVertex,
                             bool isInput) {
  const auto* whole = context.arena.make<PortPlace>(type, variables, Values(), isInput);
  if (awaitsVertex)
    return whole;
  const Place* place = whole->part(context, type, variables, {});
  return isInput ? readAhead(context, place) : place;
}

} // namespace dxilc::lower::vulkan
