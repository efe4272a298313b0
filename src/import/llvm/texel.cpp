#include "import/llvm/texel.h"

#include "import/llvm/unsupported.h"

namespace dxilc::llvm_import {

Texel::Texel(Context& context, const ResourceType& type, const Address& address)
    : context_(context), builder_(context.builder), type_(type), address_(address),
      size_(context.shapes.sizeOf(type.element)), handle_(builder_.handle(address.range, address.index)),
      level_(builder_.int32(0)) {}

/// A 64-bit component takes two.
LeafList Texel::channels() const {
  LeafList channels;
  for (const Leaf& lane : context_.shapes.of(type_.element).leaves)
    for (u32 done = 0; done < lane.bits; done += 32)
      appendLeaf(channels, {lane.bits == 64 ? Leaf::Integer : lane.kind, std::min(lane.bits, 32U)},
                 lane.position + done);
  return channels;
}

Values Texel::load(Leaves channels) {
  const Scalar scalar = context_.shapes.holderOf(channels[0]);
  if (isInTexture()) {
    // A texture that can be written has no levels.
    const Value level = type_.isWritable ? builder_.undef(Scalar::I32) : level_;
    OperandList operands(builder_);
    operands.add(handle_).add(level).addPadded(coordinates(), 3, Scalar::I32).addPadded(offsets_, 3, Scalar::I32);
    load_ = context_.operation(Op::TextureLoad, scalar, operands.values());
  } else {
    load_ = accessToBuffer().load(builder_, scalar, static_cast<u32>(channels.size()));
  }
  return context_.generate(channels.size(), [&](u32 i) { return builder_.extract(load_, i, scalar); });
}

void Texel::store(Values channels) {
  if (!isInTexture())
    return accessToBuffer().store(builder_, channels);
  const ir::Type scalar = builder_.typeOf(channels[0]);
  OperandList operands(builder_);
  operands.add(handle_).addPadded(coordinates(), 3, Scalar::I32).addPadded(channels, ir::bufferAccessWidth, scalar);
  context_.operation(Op::TextureStore, scalar, operands.add(builder_.int8(0xF)).values());
}

Value Texel::atomic(ops::AtomicOp op, Value value, Value expected) {
  if (size_ * 8 != builder_.typeOf(value).width())
    fail("an atomic operation on a typed resource must cover a whole element");
  return ir::resourceAtomic(builder_, handle_, coordinates(), op, value, expected);
}

/// Gives each bit position in the texel that the address may have, and whether it has it.
template <class Visit> void Texel::forEachOffset(Visit&& visit) {
  if (address_.stride == 0) {
    if (address_.base < 0 || address_.base >= size_)
      fail("the address is outside its element of a typed resource");
    return visit(static_cast<u32>(address_.base) * 8, builder_.boolean(true));
  }
  for (u32 offset = floorRemainder(address_.base, address_.stride); offset < size_; offset += address_.stride) {
    const Value steps = builder_.int32(static_cast<u32>((offset - address_.base) / address_.stride));
    visit(offset * 8, builder_.compare(Predicate::Eq, address_.steps, steps));
  }
}

Values Texel::read(Leaves leaves) {
  const LeafList list = channels();
  const Values texel = load(asSpan(list));
  Values result = context_.undefined(leaves);
  forEachOffset([&](u32 position, Value isHere) {
    result = context_.select(isHere, context_.integers.reinterpret(asSpan(list), texel, leaves, position), result);
  });
  return result;
}

Values Texel::overlay(Leaves channels, Values texel, const Leaf& leaf, u32 position, Values parts) {
  Integers& integers = context_.integers;
  const Leaf placed = leaf.at(position);
  return context_.generate(channels.size(), [&](u32 i) {
    const Leaf channel = channels[i].at(channels[i].position);
    const u32 begin = std::max(position, channel.position);
    const u32 end = std::min(position + leaf.size() * 8, channel.position + channel.bits);
    if (begin >= end)
      return texel[i];
    if (end - begin == channel.bits)
      return integers.reinterpret({&placed, 1}, parts, {&channel, 1})[0];
    const u64 kept = ~(lowBits(end - begin) << (begin - channel.position));
    const Integer old = integers.binary(Op::And, integers.bitsOf(channel, texel.subspan(i, 1)),
                                        integers.constant(channel.bits, static_cast<i64>(kept)));
    const Integers::Piece piece{integers.bitsOf(leaf, parts), position};
    return integers.fromBits(
        channel, integers.binary(Op::Or, old, integers.slice({&piece, 1}, channel.position, channel.bits)))[0];
  });
}

/// A texel is stored whole. The load is dead unless some of it stays.
void Texel::write(Leaves leaves, Values parts) {
  const LeafList list = channels();
  Values texel = load(asSpan(list));
  forEachOffset([&](u32 position, Value isHere) {
    Values changed = texel;
    for (const Leaf& leaf : leaves)
      changed = overlay(asSpan(list), changed, leaf, position + leaf.position, leaf.partsIn(parts));
    texel = context_.select(isHere, changed, texel);
  });
  const u32 channelsInLane = context_.shapes.laneOf(type_.element).bits == 64 ? 2 : 1;
  store(context_.generate(ir::bufferAccessWidth,
                          [&](u32 i) { return context_.frozen(texel[i < texel.size() ? i : i % channelsInLane]); }));
}

} // namespace dxilc::llvm_import
