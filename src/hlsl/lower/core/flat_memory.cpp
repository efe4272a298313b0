#include "hlsl/lower/core/flat_memory.h"

#include "base/small_vector.h"
#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/describer.h"

#include <array>

namespace dxilc::lower {
namespace {

constexpr u32 maxVariableSlots = 1U << 24;
constexpr u32 maxVariableFields = 1U << 16;

/// The optimiser deals with the bools of locals. Other memory holds them as i32.
ir::Type storedType(const Context& context, const Type* leaf, ir::Storage storage) {
  const ir::Type type = context.slotType(leaf);
  return type == ir::Scalar::Bool && storage != ir::Storage::Local ? ir::Scalar::I32 : type;
}

ir::AtomicKind atomicKindOf(ops::AtomicOp op) {
  using Kind = ir::AtomicKind;
  constexpr std::array kinds{Kind::Add,  Kind::And,  Kind::Or,   Kind::Xor,     Kind::SMin,
                             Kind::SMax, Kind::UMin, Kind::UMax, Kind::Exchange};
  return kinds[static_cast<u32>(op)];
}

bool isShortVector(const Type* type) { return type->is(TypeKind::Vector) && !sema::isLongVector(type); }

class FlatPlace final : public Place {
public:
  FlatPlace(const Type* variableType, u32 firstObject, u32 planeSize)
      : Place(variableType), firstObject_(firstObject), planeSize_(planeSize) {}
  FlatPlace(const Type* partType, const FlatPlace& whole, u32 firstObject, LinearIndex index)
      : Place(partType, whole), firstObject_(firstObject), planeSize_(whole.type->isNumeric() ? 0 : whole.planeSize_),
        index_(index) {}

  const Place* member(Context& context, u32 position) const override {
    const Member& member = context.shapes.members(type)[position];
    auto* part = context.arena.make<FlatPlace>(member.type, *this, firstObject_ + member.firstLeafField, index_);
    part->isPrecise |= member.field && member.field->modifiers.has(sema::Modifier::Precise);
    return part;
  }

  const Place* element(Context& context, Value index) const override {
    if (isSplit())
      return Place::element(context, index);
    const u32 count = type->is(TypeKind::Array) ? type->count : type->is(TypeKind::Matrix) ? type->rows : type->columns;
    return context.arena.make<FlatPlace>(elementType(context, type), *this, firstObject_,
                                         index_.times(count).plus(context, index));
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    const LinearIndex start = startOfLeaf(context);
    const bool widensBools = holdsWideBools(context);
    for (size_t i = 0; i < components.size(); ++i) {
      const Value value = context.builder.load(objectOf(components[i]), indexOf(context, start, components[i]));
      values[i] = widensBools ? convert(context, value, Scalar::UInt, Scalar::Bool) : value;
    }
  }

  void write(Context& context, Components components, Values values) const override {
    if (isImmutable)
      return Place::write(context, components, values);
    const LinearIndex start = startOfLeaf(context);
    if (holdsWideBools(context))
      values = convert(context, values, Scalar::Bool, Scalar::UInt);
    for (size_t i = 0; i < components.size(); ++i)
      context.builder.store(objectOf(components[i]), indexOf(context, start, components[i]), values[i]);
  }

  Value atomic(Context& context, u32 component, const Atomic& operation) const override {
    if (context.module.objects[firstObject_].storage != ir::Storage::Groupshared)
      return Place::atomic(context, component, operation);
    const Value index = indexOf(context, startOfLeaf(context), component);
    return atomicOn(context, objectOf(component), {&index, 1}, operation);
  }

  const Place* describe(Context& context, VariablePart part) const override {
    if (context.shapes.slots(type) == 0)
      return this;
    // An array may stay in memory, where a debugger can be shown only the whole of it.
    const bool isElement = context.module.objects[firstObject_].isInArray && !context.shapes.of(type).hasArrays;
    if (index_.variable || (isElement && layers != 0))
      return Place::describe(context, part);
    addHomes(context, type, firstObject_, part, {});
    return this;
  }

  std::optional<SharedNumbers> sharedNumbers(Context& context) const {
    if (context.module.objects[firstObject_].storage != ir::Storage::Groupshared)
      return std::nullopt;
    return SharedNumbers{objectOf(0), index_.times(context.shapes.slots(type)).value(context)};
  }

private:
  /// `outer` has the arrays around `inner`, innermost first.
  void addHomes(Context& context, const Type* inner, u32 object, VariablePart part,
                SmallVector<ir::Home::Dimension> outer) const {
    if (inner->is(TypeKind::Array)) {
      outer.insert(outer.begin(), {inner->count, context.shapes.slots(inner->element)});
      addHomes(context, inner->element, object, part, outer);
    } else if (inner->is(TypeKind::Struct)) {
      for (const Member& member : context.shapes.members(inner))
        if (member.slots != 0)
          addHomes(context, member.type, object + member.firstLeafField,
                   {part.instance, part.firstSlot + member.firstSlot}, outer);
    } else if (inner->isNumeric()) {
      const u32 planes = planeSize_ != 0 && isShortVector(inner) ? inner->columns : 1;
      outer.insert(outer.begin(), {inner->components() / planes, 1});
      ir::Home home{.instance = part.instance, .dimensions = context.module.arena.copy(outer)};
      home.firstElement = index_.offset * home.size();
      for (u32 plane = 0; plane < planes; ++plane) {
        home.object = ir::ObjectId{object + plane * planeSize_};
        home.firstSlot = part.firstSlot + plane;
        context.describer->addHome(context, home);
      }
    }
  }

  bool isSplit() const { return planeSize_ != 0 && isShortVector(type); }
  /// Otherwise each slot of the leaf has an object, as the halves of a resource do.
  bool sharesObject() const { return type->isNumeric() && !isSplit(); }
  LinearIndex startOfLeaf(Context& context) const {
    return (sharesObject() ? index_.times(type->components()) : index_).scaled(context);
  }
  ir::ObjectId objectOf(u32 component) const {
    return ir::ObjectId{firstObject_ + (sharesObject() ? 0 : component * (isSplit() ? planeSize_ : 1))};
  }
  Value indexOf(Context& context, const LinearIndex& start, u32 component) const {
    return start.plus(sharesObject() ? component : 0).value(context);
  }
  bool holdsWideBools(const Context& context) const {
    return type->isNumeric() && type->scalar == Scalar::Bool &&
           context.module.objects[firstObject_].element != ir::Scalar::Bool;
  }

  u32 firstObject_;
  /// Where vectors are split, how far apart the objects of their components are. Else zero.
  u32 planeSize_;
  /// Counts values of the place's own type.
  LinearIndex index_;
};

/// With a plane, each vector gets only that component, and an object for which there is no use keeps the numbers even.
void addObjects(Context& context, const Type* type, u32 count, ir::Object prototype, std::optional<u32> plane = {}) {
  if (type->is(TypeKind::Array)) {
    prototype.isInArray = true;
    return addObjects(context, type->element, count * type->count, prototype, plane);
  }
  if (type->is(TypeKind::Struct)) {
    for (const Member& member : context.shapes.members(type))
      if (member.slots != 0)
        addObjects(context, member.type, count, prototype, plane);
    return;
  }
  for (u32 i = type->isNumeric() ? 1 : leafSlots(type); i != 0; --i) {
    ir::Object object = prototype;
    object.element = storedType(context, type, prototype.storage);
    object.holdsRanges = (type->isResource() && i == leafSlots(type)) ||
                         (type->is(sema::ObjectKind::RayQuery) && context.target().isVulkan());
    const bool isSplit = plane && isShortVector(type);
    object.count = type->isNumeric() && !isSplit ? count * type->components() : count;
    if (object.storage == ir::Storage::Local && plane.value_or(0) < (isSplit ? type->columns : 1U))
      context.builder.declare(object);
    else
      context.module.add(object);
  }
}

/// Shares the slots of a constant among the initialisers of its objects.
class InitializerWriter {
public:
  InitializerWriter(Context& context, u32 firstObject, Values values) : context_(context), next_(values.data()) {
    for (ir::Object& object : std::span(context.module.objects).subspan(firstObject)) {
      const std::span<Value> initializer = context.module.arena.array<Value>(object.count);
      object.initializer = initializer;
      cursors_.push_back(initializer.data());
    }
  }

  void write(const Type* type, u32 field) {
    if (type->is(TypeKind::Array)) {
      for (u32 i = 0; i < type->count; ++i)
        write(type->element, field);
    } else if (type->is(TypeKind::Struct)) {
      for (const Member& member : context_.shapes.members(type))
        if (member.slots != 0)
          write(member.type, field + member.firstLeafField);
    } else if (!type->isNumeric()) {
      for (u32 i = 0; i < leafSlots(type); ++i)
        *cursors_[field + i]++ = *next_++;
    } else {
      const Scalar stored = type->scalar == Scalar::Bool ? Scalar::UInt : type->scalar;
      for (u32 i = 0; i < type->components(); ++i)
        *cursors_[field]++ = convert(context_, *next_++, type->scalar, stored);
    }
  }

private:
  Context& context_;
  const Value* next_;
  SmallVector<Value*> cursors_;
};

FlatPlace* makeVariable(Context& context, const Type* type, ir::Storage storage, std::string_view name,
                        Values initial = {}) {
  const Shape shape = context.shapes.of(type);
  if (shape.slots > maxVariableSlots || shape.leafFields > maxVariableFields)
    context.fail("a variable of type '{}' is too large; the limits are {} scalars and {} fields", sema::spell(type),
                 maxVariableSlots, maxVariableFields);
  context.spend(shape.leafFields);
  const auto firstObject = static_cast<u32>(context.module.objects.size());
  if (shape.leafFields != 0)
    addObjects(context, type, 1, {.storage = storage, .name = name, .loc = context.builder.location()});
  if (!initial.empty())
    InitializerWriter(context, firstObject, initial).write(type, 0);
  return context.arena.make<FlatPlace>(type, firstObject, 0U);
}

bool hasArrayOfVectors(Shapes& shapes, const Type* type) {
  const Type* inner = type->innermost();
  if (!inner->is(TypeKind::Struct))
    return inner != type && isShortVector(inner);
  return std::ranges::any_of(shapes.members(inner), [&](const Member& member) {
    return member.slots != 0 &&
           (hasArrayOfVectors(shapes, member.type) || (inner != type && isShortVector(member.type)));
  });
}

} // namespace

const Place* makeSplitLocal(Context& context, const sema::Variable& variable) {
  constexpr u32 planes = 4, mostSlots = 1024;
  const Shape shape = context.shapes.of(variable.type);
  if (!shape.hasArrays || shape.slots > mostSlots || variable.isIndexed ||
      !hasArrayOfVectors(context.shapes, variable.type))
    return nullptr;
  context.spend(shape.leafFields * planes);
  auto* place =
      context.arena.make<FlatPlace>(variable.type, static_cast<u32>(context.module.objects.size()), shape.leafFields);
  for (u32 plane = 0; plane < planes; ++plane)
    addObjects(context, variable.type, 1,
               {.storage = ir::Storage::Local, .name = variable.name, .loc = context.builder.location()}, plane);
  place->root = place;
  place->isPrecise = variable.modifiers.has(sema::Modifier::Precise);
  return place;
}

const Place* makeLocal(Context& context, const Type* type, std::string_view name, bool isPrecise) {
  FlatPlace* place = makeVariable(context, type, ir::Storage::Local, name);
  place->root = place;
  place->isPrecise = isPrecise;
  return place;
}

const Place* makeStaticLocal(Context& context, const sema::Variable& variable) {
  FlatPlace* place = makeVariable(context, variable.type, ir::Storage::Local, variable.name);
  place->isPrecise = variable.modifiers.has(sema::Modifier::Precise);
  return place;
}

const Place* makeGroupshared(Context& context, const Type* type, std::string_view name) {
  return makeVariable(context, type, ir::Storage::Groupshared, name);
}

const Place* makeStatic(Context& context, const Type* type, std::string_view name, Values initial) {
  return makeVariable(context, type, ir::Storage::Static, name, initial);
}

std::optional<SharedNumbers> sharedNumbersOf(Context& context, const Place* array) {
  const auto* flat = dynamic_cast<const FlatPlace*>(array);
  return flat && context.shapes.slots(array->type) != 0 ? flat->sharedNumbers(context) : std::nullopt;
}

Value atomicOn(Context& context, ir::ObjectId object, Values path, const Atomic& operation) {
  ir::Builder& builder = context.builder;
  SmallVector<Value> operands{operation.expected ? operation.expected
                                                 : builder.int32(static_cast<u32>(atomicKindOf(operation.op))),
                              operation.value};
  operands.insert(operands.end(), path.begin(), path.end());
  return builder.make(operation.expected ? Op::CompareExchange : Op::Atomic, builder.typeOf(operation.value),
                      static_cast<u32>(object), asSpan(operands));
}

bool areConstants(const Context& context, Values values) {
  return std::all_of(values.begin(), values.end(), [&](Value value) { return context.bitsOf(value).has_value(); });
}

const Place* putInMemory(Context& context, const Type* type, Values values, std::string_view name) {
  if (context.builder.isReachable() && !type->hasObjects() && areConstants(context, values))
    return context.tables.intern(context, type, values, name);
  const Place* local = makeLocal(context, type, name);
  store(context, local, values);
  return freeze(context, local);
}

const Place* ConstantTables::intern(Context& context, const Type* type, Values values, std::string_view name) {
  u64 hash = values.size();
  for (const Value value : values)
    hash = (hash ^ value.bits()) * 0x9E3779B97F4A7C15;
  Table& table = byHash_[hash];
  if (!table.place || table.place->type != type || !std::ranges::equal(table.values, values)) {
    FlatPlace* place = makeVariable(context, type, ir::Storage::Constant, name, values);
    place->isImmutable = true;
    table = {values, place};
  }
  return table.place;
}

} // namespace dxilc::lower
