#include "hlsl/lower/d3d/texel_memory.h"

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/wide_scalars.h"
#include "hlsl/lower/d3d/buffer_memory.h"
#include "hlsl/lower/d3d/layouts.h"
#include "hlsl/sema/builtins/receivers.h"

namespace dxilc::lower::builtins {
namespace {

/// A texel has four channels of up to 32 bits, so a 64-bit component takes two, and a bool is a uint.
class TexelPlace final : public Place {
public:
  TexelPlace(const Type* object, Values resource, const TexelAddress& address, Value* status)
      : Place(object->element), group_(sema::builtins::receiverOf(object->object).group), resource_(resource),
        address_(address), status_(status) {
    isImmutable = !sema::builtins::isWritable(object->object);
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    const Scalar channel = isWide() ? Scalar::UInt : storageScalar(type->scalar);
    const Value texel = loadTexel(context, irType(channel));
    const auto channelAt = [&](u32 i) { return context.builder.extract(texel, i, irType(channel)); };
    for (size_t i = 0; i < components.size(); ++i) {
      const u32 first = components[i] * (isWide() ? 2 : 1);
      const Value low = channelAt(first);
      values[i] = isWide() ? joinWords(context, type->scalar, low, channelAt(first + 1))
                           : convert(context, low, channel, type->scalar);
    }
    if (status_)
      *status_ = context.builder.extract(texel, statusField, ir::Scalar::I32);
  }

  void write(Context& context, Components components, Values values) const override {
    // A store covers every channel, so the components that stay are read first.
    std::array<Value, 4> whole;
    if (components.size() < type->components())
      read(context, allComponents(type), std::span(whole).first(type->components()));
    for (size_t i = 0; i < components.size(); ++i)
      whole[components[i]] = values[i];

    Operands channels;
    for (u32 i = 0; channels.size() < 4; ++i) {
      if (i < type->components())
        appendChannels(context, channels, whole[i]);
      else
        channels.push_back(Value(channels[isWide() ? channels.size() % 2 : 0]));
    }
    storeTexel(context, asSpan(channels));
  }

  Value atomic(Context& context, u32, const Atomic& operation) const override {
    if (isImmutable || isMultisampled())
      return Place::atomic(context, 0, operation);
    if (type->components() != 1)
      context.fail("an atomic operation needs a typed resource of scalars, and this one holds '{}'", sema::spell(type));
    ir::Builder& builder = context.builder;
    Operands operands{handleOf(context, resource_)};
    if (!operation.expected)
      operands.push_back(builder.int32(static_cast<u32>(operation.op)));
    appendPadded(context, operands, address_.coordinates, 3, ir::Scalar::I32);
    if (operation.expected)
      operands.push_back(operation.expected);
    operands.push_back(operation.value);
    return builder.dxil(operation.expected ? Op::AtomicCompareExchange : Op::AtomicBinOp,
                        builder.typeOf(operation.value), asSpan(operands));
  }

private:
  bool isWide() const { return sema::bitWidth(type->scalar) == 64; }
  bool isBuffer() const { return group_ == sema::builtins::Typed; }
  bool isMultisampled() const { return group_ == sema::builtins::RWMultisampled; }
  Scalar channelScalar() const { return isWide() || type->scalar == Scalar::Bool ? Scalar::UInt : type->scalar; }

  void appendChannels(Context& context, Operands& channels, Value component) const {
    if (!isWide()) {
      channels.push_back(convert(context, component, type->scalar, channelScalar()));
      return;
    }
    for (const Value word : splitWords(context, type->scalar, component))
      channels.push_back(word);
  }

  Value loadTexel(Context& context, ir::Type overload) const {
    Operands operands{handleOf(context, resource_)};
    if (isBuffer()) {
      appendPadded(context, operands, address_.coordinates, 2, ir::Scalar::I32);
      return context.builder.dxil(Op::BufferLoad, overload, asSpan(operands));
    }
    operands.push_back(address_.level ? address_.level : context.builder.undef(ir::Scalar::I32));
    appendPadded(context, operands, address_.coordinates, 3, ir::Scalar::I32);
    appendPadded(context, operands, address_.offsets, 3, ir::Scalar::I32);
    return context.builder.dxil(Op::TextureLoad, overload, asSpan(operands));
  }

  void storeTexel(Context& context, Values channels) const {
    Operands operands{handleOf(context, resource_)};
    appendPadded(context, operands, address_.coordinates, isBuffer() ? 2 : 3, ir::Scalar::I32);
    operands.insert(operands.end(), channels.begin(), channels.end());
    operands.push_back(context.builder.int8(15));
    if (isMultisampled())
      operands.push_back(address_.level);
    const Op op = isBuffer() ? Op::BufferStore : isMultisampled() ? Op::TextureStoreSample : Op::TextureStore;
    context.builder.dxil(op, irType(channelScalar()), asSpan(operands));
  }

  u32 group_;
  Values resource_;
  TexelAddress address_;
  Value* status_;
};

} // namespace

void appendPadded(Context& context, Operands& operands, Values values, u32 count, ir::Type type) {
  for (u32 i = 0; i < count; ++i)
    operands.push_back(i < values.size() ? values[i] : context.builder.undef(type));
}

const Place* texelAt(Context& context, const Type* object, Values resource, const TexelAddress& address,
                     Value* status) {
  const Type* texel = object->element;
  if (!texel->isNumeric() || texel->components() > (sema::bitWidth(texel->scalar) == 64 ? 2U : 4U))
    context.fail("'{}' does not fit the four channels of a texel", sema::spell(texel));
  return context.arena.make<TexelPlace>(object, resource, address, status);
}

} // namespace dxilc::lower::builtins
