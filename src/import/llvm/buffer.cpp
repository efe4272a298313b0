#include "import/llvm/buffer.h"

#include "import/llvm/unsupported.h"

#include <algorithm>

namespace dxilc::llvm_import {

using ops::ResourceKind;

Buffer::Buffer(Context& context, llvm::Type* handle, const Address& address)
    : context_(context), builder_(context.builder), type_(ResourceType::withMemory(handle)),
      address_(type_.countsBytes() ? address.plusBytes(builder_, address.element[0]) : address),
      elementSize_(context.shapes.sizeOf(type_.element)) {
  if (ops::isTyped(type_.kind))
    texel_.emplace(context, type_, address);
  else
    handle_ = builder_.handle(address.range, address.index);
}

bool Buffer::isAligned(const Address& address, u32 size) const {
  return address.isAligned(size) && (type_.kind != ResourceKind::StructuredBuffer || elementSize_ % size == 0);
}

/// Cuts leaves into what DXIL can move: aligned numbers of its own types, or else bytes.
LeafList Buffer::unitsOf(Leaves leaves) const {
  const auto movesWhole = [&](const Leaf& leaf) {
    if (!ir::movesWideNumbers(context_.target()) && type_.kind != ResourceKind::CBuffer)
      return false;
    // An i64 is often only LLVM's way to copy two words.
    const LeafList declared = context_.shapes.within(type_.element, 0, std::min(elementSize_, 4096U));
    return leaf.kind == Leaf::Float ||
           std::ranges::any_of(asSpan(declared), [&](const Leaf& other) { return other.hasTypeOf(leaf); });
  };
  LeafList units;
  for (const Leaf& leaf : leaves) {
    if (!leaf.isNumber())
      fail("a buffer cannot hold a pointer or a handle");
    for (u32 done = 0; done < leaf.size();) {
      const auto fits = [&](u32 size) {
        return done + size <= leaf.size() && isAligned(address_.plus(leaf.offset() + done), size);
      };
      const u32 size = leaf.bits == 64 && !leaf.isSplit && fits(8) && movesWhole(leaf) ? 8
                       : fits(4)                                                       ? 4
                       : fits(2) && context_.target().native16Bit                      ? 2
                                                                                       : 1;
      appendLeaf(units, {size * 8 == leaf.bits ? leaf.kind : Leaf::Integer, size * 8}, leaf.position + done * 8);
      done += size;
    }
  }
  return units;
}

/// How many of the first units one operation can move.
size_t Buffer::runLength(Leaves units) const {
  size_t count = 1;
  while (count < std::min<size_t>(units.size(), ir::bufferAccessWidth) && units[0].bits != 8 &&
         units[count].hasTypeOf(units[0]) && units[count].position == units[0].position + count * units[0].bits)
    ++count;
  return count;
}

Buffer::ByteInWord Buffer::locateByte(const Address& address) const {
  if (type_.kind == ResourceKind::StructuredBuffer && elementSize_ % 4 != 0)
    fail("a byte of a structured buffer can be reached only if its stride is a multiple of 4");
  if (address.stride % 4 == 0) {
    const u32 byte = floorRemainder(address.base, 4);
    return {address.plus(-i64{byte}), builder_.int32(byte * 8)};
  }
  const Value offset = address.offsetIn(builder_, 1);
  Address word = address;
  word.steps = builder_.binary(Op::ShrU, offset, builder_.int32(2));
  word.base = 0;
  word.stride = 4;
  return {word, builder_.binary(Op::Shl, builder_.binary(Op::And, offset, builder_.int32(3)), builder_.int32(3))};
}

std::array<Value, 2> Buffer::coordinatesOf(Address address) const {
  if (type_.kind == ResourceKind::RawBuffer)
    return {address.offsetIn(builder_, 1), builder_.undef(Scalar::I32)};
  if (address.stride % elementSize_ != 0)
    return {address.element[0], address.offsetIn(builder_, 1)};
  return {addScaled(builder_, address.element[0], address.offsetIn(builder_, elementSize_), 1),
          builder_.int32(floorRemainder(address.base, elementSize_))};
}

ir::BufferAccess Buffer::accessAt(const Address& address, ir::Type scalar) const {
  return {handle_, coordinatesOf(address), scalar.width() / 8};
}

Value Buffer::readConstant(const Address& address, Scalar scalar) {
  const u32 size = ir::Type(scalar).width() / 8;
  const auto loadRow = [&](Value row) { return builder_.dxil(Op::CBufferLoadLegacy, scalar, {handle_, row}); };
  if (address.stride % constantRowSize == 0)
    return builder_.extract(loadRow(address.offsetIn(builder_, constantRowSize)),
                            floorRemainder(address.base, constantRowSize) / size, scalar);
  const Value offset = address.offsetIn(builder_, 1);
  const Value row = loadRow(builder_.binary(Op::ShrU, offset, builder_.int32(4)));
  const Value byte = builder_.binary(Op::And, offset, builder_.int32(constantRowSize - 1));
  Value value = builder_.extract(row, 0, scalar);
  for (u32 i = 1; i < constantRowSize / size; ++i) {
    const Value isHere = builder_.compare(Predicate::Eq, byte, builder_.int32(i * size));
    value = builder_.select(isHere, builder_.extract(row, i, scalar), value);
  }
  return value;
}

void Buffer::readRun(const Address& address, Scalar scalar, std::span<Value> values) {
  const u32 size = ir::Type(scalar).width() / 8;
  if (type_.kind == ResourceKind::CBuffer) {
    for (u32 i = 0; i < values.size(); ++i)
      values[i] = readConstant(address.plus(i64{i} * size), scalar);
    return;
  }
  loads_.push_back(accessAt(address, scalar).load(builder_, scalar, static_cast<u32>(values.size())));
  for (u32 i = 0; i < values.size(); ++i)
    values[i] = builder_.extract(loads_.back(), i, scalar);
}

Value Buffer::readByte(const Address& address) {
  const ByteInWord place = locateByte(address);
  Value word;
  readRun(place.word, Scalar::I32, {&word, 1});
  return context_.integers.masked(8, builder_.binary(Op::ShrU, word, place.shift)).value();
}

Values Buffer::read(Leaves leaves) {
  if (texel_) {
    const Values parts = texel_->read(leaves);
    loads_.push_back(texel_->lastLoad());
    return parts;
  }
  const LeafList list = unitsOf(leaves);
  const Leaves units = asSpan(list);
  const std::span<Value> values = context_.arena.array<Value>(units.size());
  for (size_t next = 0, count = 0; next < units.size(); next += count) {
    count = runLength(units.subspan(next));
    const Address start = address_.plus(units[next].offset());
    if (units[next].bits == 8)
      values[next] = readByte(start);
    else
      readRun(start, context_.shapes.holderOf(units[next]), values.subspan(next, count));
  }
  return context_.integers.reinterpret(units, values, leaves);
}

Value Buffer::wasMapped() {
  Value all = builder_.boolean(true);
  for (const Value load : loads_) {
    const Value status = builder_.extract(load, ir::bufferAccessWidth, Scalar::I32);
    all = builder_.binary(Op::And, all, builder_.dxil(Op::CheckAccessFullyMapped, Scalar::I32, {status}));
  }
  return all;
}

void Buffer::writeRun(const Address& address, Values values) {
  accessAt(address, builder_.typeOf(values[0])).store(builder_, values);
}

/// Other threads may be writing the rest of the word.
void Buffer::writeByte(const Address& address, Value byte) {
  const ByteInWord place = locateByte(address);
  const Value mask = builder_.binary(Op::Shl, builder_.int32(0xff), place.shift);
  atomicAt(place.word, ops::AtomicOp::And, builder_.binary(Op::Xor, mask, builder_.int32(~0U)), {});
  atomicAt(place.word, ops::AtomicOp::Or, builder_.binary(Op::Shl, byte, place.shift), {});
}

void Buffer::write(Leaves leaves, Values parts) {
  if (!type_.isWritable)
    fail("the resource is read-only");
  if (texel_)
    return texel_->write(leaves, parts);
  const LeafList list = unitsOf(leaves);
  const Leaves units = asSpan(list);
  const Values values = context_.integers.reinterpret(leaves, parts, units);
  const auto isUndefined = [&](Value value) { return builder_.constants().isUndef(value); };
  for (size_t next = 0, count = 0; next < units.size(); next += std::max<size_t>(count, 1)) {
    // DXIL forbids storing undef, and leaving the memory alone is as good.
    const Values run = values.subspan(next, runLength(units.subspan(next)));
    count = std::ranges::find_if(run, isUndefined) - run.begin();
    if (count != 0 && units[next].bits == 8)
      writeByte(address_.plus(units[next].offset()), run[0]);
    else if (count != 0)
      writeRun(address_.plus(units[next].offset()), run.first(count));
  }
}

Value Buffer::atomicAt(const Address& address, ops::AtomicOp op, Value value, Value expected) {
  return ir::resourceAtomic(builder_, handle_, coordinatesOf(address), op, value, expected);
}

Value Buffer::atomic(ops::AtomicOp op, Value value, Value expected) {
  if (!type_.isWritable)
    fail("the resource is read-only");
  return texel_ ? texel_->atomic(op, value, expected) : atomicAt(address_, op, value, expected);
}

} // namespace dxilc::llvm_import
