#include "hlsl/lower/core/texel_memory.h"

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/wide_scalars.h"
#include "hlsl/sema/builtins/receivers.h"
#include "ir/buffer_access.h"

namespace dxilc::lower {
namespace {

using builtins::appendPadded;
using builtins::Operands;

/// A texel has four channels. A bool is a uint there, and in DXIL a 64-bit component takes two.
class TexelPlace final : public Place {
public:
  TexelPlace(const ResourcePart& part, const Target& target)
      : Place(part.type), group_(sema::builtins::receiverOf(part.object->object).group),
        isWide_(sema::bitWidth(type->scalar) == 64 && !target.isVulkan()), part_(part) {
    isImmutable = !sema::builtins::isWritable(part.object->object);
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    const Scalar channel = isWide_ ? Scalar::UInt : sema::storageScalar(type->scalar);
    const Value texel = loadTexel(context, context.irType(channel));
    const auto channelAt = [&](u32 i) { return context.builder.extract(texel, i, context.irType(channel)); };
    for (size_t i = 0; i < components.size(); ++i) {
      const u32 first = components[i] * (isWide_ ? 2 : 1);
      const Value low = channelAt(first);
      values[i] = isWide_ ? joinWords(context, type->scalar, low, channelAt(first + 1))
                          : convert(context, low, channel, type->scalar);
    }
    if (part_.status)
      *part_.status = context.builder.extract(texel, builtins::statusField, ir::Scalar::I32);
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
        channels.push_back(Value(channels[isWide_ ? channels.size() % 2 : 0]));
    }
    storeTexel(context, asSpan(channels));
  }

  Value atomic(Context& context, u32, const Atomic& operation) const override {
    if (isImmutable || isMultisampled())
      return Place::atomic(context, 0, operation);
    if (type->components() != 1)
      context.fail("an atomic operation needs a typed resource of scalars, and this one holds '{}'", sema::spell(type));
    return ir::resourceAtomic(context.builder, handleOf(context, part_.resource), part_.coordinates, operation.op,
                              operation.value, operation.expected);
  }

private:
  bool isBuffer() const { return group_ == sema::builtins::Typed; }
  bool isMultisampled() const { return group_ == sema::builtins::RWMultisampled; }
  Scalar channelScalar() const { return isWide_ || type->scalar == Scalar::Bool ? Scalar::UInt : type->scalar; }

  void appendChannels(Context& context, Operands& channels, Value component) const {
    if (!isWide_) {
      channels.push_back(convert(context, component, type->scalar, channelScalar()));
      return;
    }
    for (const Value word : splitWords(context, type->scalar, component))
      channels.push_back(word);
  }

  Value loadTexel(Context& context, ir::Type overload) const {
    Operands operands{handleOf(context, part_.resource)};
    if (isBuffer()) {
      appendPadded(context, operands, part_.coordinates, 2, ir::Scalar::I32);
      return context.builder.dxil(Op::BufferLoad, overload, asSpan(operands));
    }
    operands.push_back(part_.level ? part_.level : context.builder.undef(ir::Scalar::I32));
    appendPadded(context, operands, part_.coordinates, 3, ir::Scalar::I32);
    appendPadded(context, operands, part_.offsets, 3, ir::Scalar::I32);
    return context.builder.dxil(Op::TextureLoad, overload, asSpan(operands));
  }

  void storeTexel(Context& context, Values channels) const {
    Operands operands{handleOf(context, part_.resource)};
    appendPadded(context, operands, part_.coordinates, isBuffer() ? 2 : 3, ir::Scalar::I32);
    operands.insert(operands.end(), channels.begin(), channels.end());
    operands.push_back(context.builder.int8(15));
    if (isMultisampled())
      operands.push_back(part_.level);
    const Op op = isBuffer() ? Op::BufferStore : isMultisampled() ? Op::TextureStoreSample : Op::TextureStore;
    context.builder.dxil(op, context.irType(channelScalar()), asSpan(operands));
  }

  u32 group_;
  bool isWide_;
  ResourcePart part_;
};

} // namespace

const Place* texelAt(Context& context, const ResourcePart& part) {
  const Type* texel = part.type;
  if (!texel->isNumeric() || texel->components() > (sema::bitWidth(texel->scalar) == 64 ? 2U : 4U))
    context.fail("'{}' does not fit the four channels of a texel", sema::spell(texel));
  return context.arena.make<TexelPlace>(part, context.target());
}

} // namespace dxilc::lower
