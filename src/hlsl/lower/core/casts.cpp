#include "hlsl/lower/core/casts.h"

#include "base/small_vector.h"
#include "hlsl/lower/core/abi.h"
#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/bit_fields.h"
#include "hlsl/lower/core/heap_views.h"
#include "hlsl/lower/core/slices.h"

namespace dxilc::lower {
namespace {

using sema::CastKind;

/// The components of some values in order, with each bit-field on its own.
class ComponentList {
public:
  explicit ComponentList(Context& context) : context_(context) {}

  void append(const Type* type, Values values) {
    visit(type, values.data(), [&](const Type* leaf, const sema::Field* bitField, const Value* slots) {
      if (bitField)
        return items_.push_back({extractBitField(context_, *slots, *bitField), leaf->scalar});
      for (u32 i = 0; i < leafSlots(leaf); ++i)
        items_.push_back({slots[i], leaf->isNumeric() ? leaf->scalar : Scalar::UInt});
    });
  }

  /// Converts the first components to those of `type`.
  Values take(const Type* type) {
    const std::span<Value> values =
        type->isNumeric() ? context_.allocateFor(type) : context_.arena.copy(context_.undefined(type));
    auto next = items_.begin();
    visit(type, values.data(), [&](const Type* leaf, const sema::Field* bitField, Value* slots) {
      for (u32 i = 0; i < leafSlots(leaf); ++i, ++next) {
        const Value value =
            leaf->isNumeric() ? convert(context_, next->value, next->scalar, leaf->scalar) : next->value;
        slots[i] = bitField ? insertBitField(context_, slots[i], *bitField, value) : value;
      }
    });
    return values;
  }

private:
  struct Item {
    Value value;
    Scalar scalar;
  };

  template <class Slot, class Visit> void visit(const Type* type, Slot* slots, Visit&& visitLeaf) {
    if (context_.shapes.slots(type) == 0)
      return;
    if (type->is(TypeKind::Array)) {
      const u32 stride = context_.shapes.slots(type->element);
      for (u32 i = 0; i < type->count; ++i)
        visit(type->element, slots + i * stride, visitLeaf);
    } else if (type->is(TypeKind::Struct)) {
      const Shape& shape = context_.shapes.ofStruct(type);
      if (type->record->base)
        visit(type->record->base, slots, visitLeaf);
      for (size_t i = 0; i < shape.memberOfField.size(); ++i) {
        const sema::Field& field = type->record->fields[i];
        Slot* first = slots + shape.members[shape.memberOfField[i]].firstSlot;
        field.bitWidth != 0 ? visitLeaf(field.type, &field, first) : visit(field.type, first, visitLeaf);
      }
    } else {
      visitLeaf(type, nullptr, slots);
    }
  }

  Context& context_;
  SmallVector<Item, 16> items_;
};

const Place* firstLeafOf(Context& context, const Place* place) {
  if (place->type->is(TypeKind::Array))
    return firstLeafOf(context, place->element(context, context.builder.int32(0)));
  if (!place->type->is(TypeKind::Struct))
    return place;
  u32 position = 0;
  while (context.shapes.members(place->type)[position].slots == 0)
    ++position;
  return firstLeafOf(context, place->member(context, position));
}

/// As in DXC, a cast to a scalar takes the whole unit of a bit-field, and a cast from a scalar fills whole units.
Values convertFlat(Context& context, const Operand& operand, const Type* from, const Type* to) {
  ComponentList components(context);
  if (to->isNumeric() && to->components() == 1) {
    const Place* leaf = firstLeafOf(context, operand.asPlace(context, from));
    components.append(leaf->type, leaf->load(context));
  } else {
    components.append(from, operand.load(context));
  }
  return components.take(to);
}

/// Shaders recast an array in a constant buffer to pack it tightly or to give it structure, and then read little of it.
bool staysInPlace(Context& context, const Operand& operand, const Type* to) {
  const Place* source = operand.place;
  return source && source->isImmutable && source->type->is(TypeKind::Array) && source->type->innermost()->isNumeric() &&
         context.shapes.of(to).hasArrays && to->leafCount() == context.shapes.slots(to);
}

Values construct(Context& context, const Type* type, sema::Exprs operands) {
  const auto isNumeric = [](const sema::Expr* expr) { return expr->type->isNumeric(); };
  if (!type->innermost()->isNumeric() || !std::ranges::all_of(operands, isNumeric)) {
    ComponentList components(context);
    for (const sema::Expr* operand : operands)
      components.append(operand->type, evaluate(context, operand));
    return components.take(type);
  }
  // Most constructors and tables only join numbers of one kind.
  const std::span<Value> values = context.allocateFor(type);
  Value* next = values.data();
  for (const sema::Expr* operand : operands)
    for (const Value value : evaluate(context, operand))
      *next++ = convert(context, value, operand->type->scalar, type->innermost()->scalar);
  return values;
}

/// The operands of each member, or nothing if an operand straddles two or a member holds bit-fields.
SmallVector<sema::Exprs> operandsByMember(Context& context, const Type* type, sema::Exprs operands) {
  SmallVector<sema::Exprs> shares;
  for (const Member& member : context.shapes.members(type)) {
    size_t count = 0;
    u64 leaves = 0;
    while (leaves < member.type->leafCount() && count < operands.size())
      leaves += operands[count++]->type->leafCount();
    if (leaves != member.type->leafCount() || (member.field && member.field->bitWidth != 0))
      return {};
    shares.push_back(operands.first(count));
    operands = operands.subspan(count);
  }
  return operands.empty() ? shares : SmallVector<sema::Exprs>();
}

/// Engines wrap a whole constant buffer in a `static const` struct, which must read nothing until it is used.
const Place* gather(Context& context, const Type* type, sema::Exprs operands) {
  if (operands.size() == 1 && operands[0]->type->plain == type->plain) {
    const Operand operand = lowerExpr(context, operands[0]);
    const bool staysUnread =
        operands[0]->kind == sema::ExprKind::Variable && operand.place && operand.place->isImmutable;
    return staysUnread ? operand.place : retain(context, type, operand).asPlace(context, type);
  }
  const auto shares =
      type->is(TypeKind::Struct) ? operandsByMember(context, type, operands) : SmallVector<sema::Exprs>();
  if (shares.empty() || context.shapes.slots(type) == 0)
    return retain(context, type, construct(context, type, operands)).asPlace(context, type);
  const std::span<const Place*> members = context.arena.array<const Place*>(shares.size());
  for (size_t i = 0; i < members.size(); ++i)
    members[i] = gather(context, context.shapes.members(type)[i].type, shares[i]);
  return placeOfMembers(context, type, members);
}

bool namesUniform(const sema::Expr* expr) {
  const auto* name = expr->tryAs<sema::VariableExpr>();
  return name && name->variable->storage == sema::Storage::Uniform;
}

class SplatPlace final : public Place {
public:
  SplatPlace(const Type* placeType, Scalar scalar, Value value) : Place(placeType), scalar_(scalar), value_(value) {
    isImmutable = true;
  }

  const Place* member(Context& context, u32 position) const override {
    return context.arena.make<SplatPlace>(context.shapes.members(type)[position].type, scalar_, value_);
  }

  const Place* element(Context& context, Value) const override {
    return context.arena.make<SplatPlace>(elementType(context, type), scalar_, value_);
  }

  void read(Context& context, Components, std::span<Value> values) const override {
    std::ranges::fill(values, type->isNumeric() ? convert(context, value_, scalar_, type->scalar)
                                                : context.builder.undef(context.slotType(type)));
  }

private:
  Scalar scalar_;
  Value value_;
};

Components truncation(Context& context, const Type* from, const Type* to) {
  if (!from->is(TypeKind::Matrix) || !to->is(TypeKind::Matrix))
    return allComponents(to);
  const std::span<u16> corner = context.arena.array<u16>(to->components());
  for (u32 i = 0; i < corner.size(); ++i)
    corner[i] = static_cast<u16>(i / to->columns * from->columns + i % to->columns);
  return corner;
}

Operand applyCast(Context& context, const sema::CastExpr& cast, const Operand& operand) {
  const Type* from = cast.operand->type;
  const Type* to = cast.type;
  switch (cast.cast) {
  case CastKind::Element: return convertEach(context, to, operand.load(context), from->scalar, to->scalar);
  case CastKind::Splat: {
    const Value value = operand.load(context)[0];
    return context.generate(to->components(), [&](u32) { return value; });
  }
  case CastKind::Truncate: return swizzleOf(context, operand.asPlace(context, from), to, truncation(context, from, to));
  case CastKind::Reshape: return operand.place ? swizzleOf(context, operand.place, to, allComponents(to)) : operand;
  case CastKind::Flat:
    return staysInPlace(context, operand, to) ? Operand(viewAs(context, to, operand.place))
                                              : convertFlat(context, operand, from, to);
  case CastKind::FlatSplat: return context.arena.make<SplatPlace>(to, from->scalar, operand.load(context)[0]);
  case CastKind::ToBase: return operand.asPlace(context, from)->member(context, 0);
  case CastKind::BufferContents: return context.abi.placeOf(context, {from, operand.load(context), from->element});
  case CastKind::FromHeap: {
    const Heap heap = from->is(sema::ObjectKind::HeapSampler) ? Heap::Samplers : Heap::Resources;
    return context.list({context.heaps.viewOf(context, heap, to), operand.load(context)[0]});
  }
  case CastKind::Discard: break;
  }
  return {};
}

/// Applies a chain of casts to the value that its Placeholder stands for.
Operand applyCasts(Context& context, const sema::Expr* casts, const Operand& placeholder) {
  const auto* cast = casts->tryAs<sema::CastExpr>();
  return cast ? applyCast(context, *cast, applyCasts(context, cast->operand, placeholder)) : placeholder;
}

/// An out argument, seen as the type of its parameter. It is accessed whole.
class ArgumentPlace final : public WholePlace {
public:
  ArgumentPlace(const sema::ConvertedArgumentExpr& argument, const Place* original)
      : WholePlace(argument.type), argument_(argument), original_(original) {
    root = original->root;
  }

  Values load(Context& context) const override {
    return argument_.copyIn ? applyCasts(context, argument_.copyIn, original_).load(context) : context.undefined(type);
  }
  void store(Context& context, Values values) const override {
    applyCasts(context, argument_.copyOut, values).storeIn(context, original_);
  }

private:
  const sema::ConvertedArgumentExpr& argument_;
  const Place* original_;
};

} // namespace

const Place* zerosOf(Context& context, const Type* type) {
  return context.arena.make<SplatPlace>(type, Scalar::Int, context.builder.int32(0));
}

Operand lowerCast(Context& context, const sema::CastExpr& cast, Use use) {
  const bool isPlace = cast.category == sema::Category::Place;
  if (isPlace && use == Use::Write && cast.cast == CastKind::Flat)
    return viewAs(context, cast.type, locate(context, cast.operand));
  return applyCast(context, cast, lowerExpr(context, cast.operand, isPlace ? use : Use::Read));
}

Operand lowerConstruct(Context& context, const sema::ConstructExpr& list) {
  const auto staysInMemory = [](const sema::Expr* expr) { return namesUniform(expr) || expr->type->isAggregate(); };
  if (list.type->is(TypeKind::Struct) && std::ranges::any_of(list.operands, staysInMemory))
    return gather(context, list.type, list.operands);
  return construct(context, list.type, list.operands);
}

const Place* lowerConvertedArgument(Context& context, const sema::ConvertedArgumentExpr& argument) {
  return context.arena.make<ArgumentPlace>(argument, locate(context, argument.place));
}

} // namespace dxilc::lower
