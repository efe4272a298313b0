#include "hlsl/lower/vulkan/typed_memory.h"

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/vulkan/abi.h"
#include "hlsl/sema/layout.h"

#include <numeric>

namespace dxilc::lower::vulkan {

namespace {

class MemoryPlace final : public Place {
public:
  MemoryPlace(const Type* placeType, const Memory& memory, Values path)
      : Place(placeType), memory_(memory), path_(path) {
    isImmutable = !memory.isWritable;
    isInBuffer = hasOffsets(memory.packing);
  }

  bool mayDifferByLane() const override {
    return !std::ranges::all_of(path_, &Value::isConstant) || !std::ranges::all_of(memory_.root, &Value::isConstant);
  }

  const Place* member(Context& context, u32 position) const override {
    const u32 offset = isAddressed() ? typesOf(context).layouts.ofStruct(type, memory_.packing).offsets[position] : 0;
    return part(context, context.shapes.members(type)[position].type, context.builder.int32(position), offset);
  }

  const Place* element(Context& context, Value index) const override {
    const Type* element = elementType(context, type);
    if (type->is(TypeKind::Array))
      return part(context, element, index,
                  isAddressed() ? typesOf(context).layouts.of(type, memory_.packing).stride : 0);
    // A constant index shares the read of the whole.
    const bool isOneStep = element->components() < type->components() && !isByColumns(context);
    return isOneStep && !index.isConstant() ? part(context, element, index, sema::storageSize(type->scalar))
                                            : Place::element(context, index);
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    const builtins::Operands address = operands(context);
    const Values all =
        makeTyped(context, Op::Read, storedType(context), access(context, path_.size(), 0), asSpan(address));
    for (size_t i = 0; i < components.size(); ++i) {
      const Value value = all[positionOf(context, components[i])];
      values[i] = widensBools() ? convert(context, value, Scalar::UInt, Scalar::Bool) : value;
    }
  }

  void write(Context& context, Components components, Values values) const override {
    if (isImmutable)
      return Place::write(context, components, values);
    if (widensBools())
      values = convert(context, values, Scalar::Bool, Scalar::UInt);
    if (components.size() == leafSlots(type))
      return writeWhole(context, components, values);
    // Other threads may own the other components.
    for (size_t i = 0; i < components.size(); ++i) {
      builtins::Operands all = operands(context, components[i]);
      const u32 immediate = access(context, all.size() - 1, sema::storageSize(type->scalar));
      all.push_back(values[i]);
      context.builder.make(Op::Write, {}, immediate, asSpan(all));
    }
  }

  Value atomic(Context& context, u32 component, const Atomic& operation) const override {
    if (isImmutable || !(isInBuffer || memory_.isOfGroup))
      return Place::atomic(context, component, operation);
    const builtins::Operands all = operands(context, component);
    return atomicAt(context, {all[0], asSpan(all).subspan(1)},
                    abiOf(context).declarations.scalarAt(storedType(context), 0), memory_.isOfGroup, operation);
  }

  Pointer pointer(Context& context) const {
    return {isAddressed() ? memory_.root[0] : handleOf(context, memory_.root), path_};
  }
  Value wholeRange() const { return path_.empty() && !isAddressed() ? memory_.root[0] : Value(); }

private:
  static Types& typesOf(const Context& context) { return abiOf(context).types; }
  bool isAddressed() const { return memory_.alignment != 0; }
  bool widensBools() const {
    return type->isNumeric() && type->scalar == Scalar::Bool && memory_.packing != Packing::None;
  }
  bool isByColumns(const Context& context) const { return typesOf(context).isStoredByColumns(type, memory_.packing); }
  Declared storedType(const Context& context) const {
    return typesOf(context).of(type, memory_.packing, context.builder.location());
  }

  /// Among the scalars of the stored type.
  u32 positionOf(const Context& context, u32 component) const {
    return isByColumns(context) ? component % type->columns * type->rows + component / type->columns : component;
  }

  /// The part starts at a multiple of `offset`.
  const Place* part(Context& context, const Type* partType, Value index, u32 offset) const {
    auto* place = context.arena.make<MemoryPlace>(*this);
    place->type = partType;
    place->path_ = context.generate(path_.size() + 1, [&](u32 i) { return i < path_.size() ? path_[i] : index; });
    place->memory_.alignment = isAddressed() ? std::gcd(memory_.alignment, offset) : 0;
    return place;
  }

  /// The root and the path, to the leaf or to one of its components.
  builtins::Operands operands(Context& context, std::optional<u32> component = {}) const {
    builtins::Operands all{pointer(context).root};
    all.insert(all.end(), path_.begin(), path_.end());
    SmallVector<u32> steps;
    if (component)
      abiOf(context).declarations.scalarAt(storedType(context), positionOf(context, *component), &steps);
    for (const u32 step : steps)
      all.push_back(context.builder.int32(step));
    return all;
  }

  /// Vulkan demands that a scalar be aligned, whatever the pointer promises.
  u32 access(const Context& context, size_t pathLength, u32 offset) const {
    const u32 scalar = isAddressed() ? typesOf(context).layouts.of(type, Packing::Scalar).alignment : 0;
    const u32 alignment =
        isAddressed() ? std::clamp(std::gcd(memory_.alignment, offset), std::min(scalar, 8U), 1U << 15) : 0;
    return std::bit_cast<u32>(ir::TypedAccess{static_cast<u16>(pathLength), static_cast<u16>(alignment)});
  }

  void writeWhole(Context& context, Components components, Values values) const {
    builtins::Operands all = operands(context);
    const size_t first = all.size();
    all.resize(first + components.size());
    for (size_t i = 0; i < components.size(); ++i)
      all[first + positionOf(context, components[i])] = values[i];
    context.builder.make(Op::Write, {}, access(context, path_.size(), 0), asSpan(all));
  }

  Memory memory_;
  Values path_;
};

} // namespace

Place* placeIn(Context& context, const Type* type, const Memory& memory, Values path) {
  return context.arena.make<MemoryPlace>(type, memory, path);
}

Place* placeOfVariable(Context& context, const Type* type, u32 resource, Packing packing) {
  const ir::Resource& variable = context.module.resources[resource];
  const spv::StorageClass storage = abiOf(context).declarations[variable.variable].storage();
  return placeIn(context, type,
                 {context.list({context.builder.int32(resource), context.builder.int32(0)}), packing,
                  variable.resourceClass == ops::ResourceClass::Uav,
                  storage == spv::StorageClass::Workgroup || storage == spv::StorageClass::TaskPayloadWorkgroupEXT});
}

const Place* placeAt(Context& context, const Type* pointee, Value pointer, u32 alignment) {
  return placeIn(
      context, pointee,
      {.root = context.single(pointer), .packing = abiOf(context).types.storage, .alignment = std::max(alignment, 1U)},
      Types::isWrappedAsPointee(pointee) ? context.single(context.builder.int32(0)) : Values());
}

std::optional<Pointer> pointerTo(Context& context, const Place* place) {
  const auto* memory = dynamic_cast<const MemoryPlace*>(place ? place->exposed() : nullptr);
  return memory ? std::optional(memory->pointer(context)) : std::nullopt;
}

std::optional<u32> wholeResourceOf(const Context& context, const Place* place) {
  const auto* memory = dynamic_cast<const MemoryPlace*>(place ? place->exposed() : nullptr);
  return memory && memory->wholeRange() ? std::optional<u32>(context.bitsOf(memory->wholeRange())) : std::nullopt;
}

Value atomicAt(Context& context, const Pointer& pointer, Declared scalar, bool isOfGroup, const Atomic& operation) {
  ir::Builder& builder = context.builder;
  const ir::Type stored = abiOf(context).declarations.valueType(scalar), given = builder.typeOf(operation.value);
  if (stored.isFloat() && operation.expected)
    context.fail("SPIR-V cannot compare and exchange a float; keep its bits in a uint");
  Native atomic(context, operation.expected ? spv::Op::OpAtomicCompareExchange : ops::atomicOpcodeOf(operation.op),
                scalar);
  atomic.pointer(pointer).constant(isOfGroup ? spv::Scope::Workgroup : abiOf(context).deviceScope());
  for (u32 orders = operation.expected ? 2 : 1; orders != 0; --orders)
    atomic.constant(spv::MemorySemanticsMask::MaskNone);
  atomic.value(scalar, context.single(builder.cast(Op::Bitcast, operation.value, stored)));
  if (operation.expected)
    atomic.value(scalar, {&operation.expected, 1});
  return builder.cast(Op::Bitcast, atomic.emit(Op::NativeWrite)[0], given);
}

} // namespace dxilc::lower::vulkan
