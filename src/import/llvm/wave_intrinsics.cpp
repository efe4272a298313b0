// The intrinsics that work across the lanes of a wave or a quad.

#include "import/llvm/intrinsics.h"
#include "import/llvm/unsupported.h"

#include <llvm/IR/Instructions.h>

namespace dxilc::llvm_import {
namespace {

using ops::Signedness;

Value modeOf(const Call& call) { return call.context.builder.int8(static_cast<u8>(call.mode)); }

/// Applies the operation to each part of the first argument, followed by the other operands.
template <class... Others> Values acrossLanes(const Call& call, Values parts, Others... others) {
  return call.context.generate(parts.size(), [&](u32 i) {
    return call.context.operation(call.op, call.context.builder.typeOf(parts[i]), {parts[i], others...});
  });
}

Values allEqual(const Call& call) { return acrossLanes(call, call.argument(0)); }
Values readLane(const Call& call) { return acrossLanes(call, call.argument(0), call.scalar(1)); }
Values reduceBits(const Call& call) { return acrossLanes(call, call.argument(0), modeOf(call)); }

/// DXIL moves no bool across a quad.
Values readAcrossQuad(const Call& call) {
  Integers& integers = call.context.integers;
  if (!call.typeOf(0)->isIntOrIntVectorTy(1))
    return acrossLanes(call, call.argument(0), modeOf(call));
  return call.eachLane([&](u32 lane) {
    const Values word = acrossLanes(call, integers.resize(call.integer(0, lane), 32).parts, modeOf(call));
    return integers.resize({32, word}, 1).parts;
  });
}

Values ballot(const Call& call) {
  const Value words = call.context.operation(Op::WaveActiveBallot, {}, call.argument(0));
  return call.context.generate(4, [&](u32 i) { return call.context.builder.extract(words, i, Scalar::I32); });
}

template <Signedness Sign> Values reduceNumbers(const Call& call) {
  Integers& integers = call.context.integers;
  const Value sign = call.context.builder.int8(static_cast<u8>(Sign));
  if (call.typeOf(0)->isFPOrFPVectorTy())
    return acrossLanes(call, call.argument(0), modeOf(call), sign);
  return call.eachLane([&](u32 lane) {
    const Integer x = call.integer(0, lane);
    if (x.isWide())
      fail("a wave cannot reduce values of this type");
    const Value operand = Sign == Signedness::Signed ? integers.signExtended(x) : x.value();
    return integers.masked(x.width, acrossLanes(call, {&operand, 1}, modeOf(call), sign)[0]).parts;
  });
}

constexpr Rule ofSigned(Op op, ops::WaveOp reduction) {
  return {reduceNumbers<Signedness::Signed>, op, static_cast<u32>(reduction)};
}
constexpr Rule ofUnsigned(Op op, ops::WaveOp reduction) {
  return {reduceNumbers<Signedness::Unsigned>, op, static_cast<u32>(reduction)};
}
constexpr Rule ofBits(ops::WaveBitOp reduction) { return {reduceBits, Op::WaveActiveBit, static_cast<u32>(reduction)}; }
constexpr Rule ofQuad(ops::QuadOp direction) { return {readAcrossQuad, Op::QuadOp, static_cast<u32>(direction)}; }

constexpr NamedRule waveRuleTable[]{
    {"wave.active.countbits", direct(Op::WaveAllBitCount)},
    {"wave.all", direct(Op::WaveAllTrue)},
    {"wave.any", direct(Op::WaveAnyTrue)},
    {"wave.get.lane.count", direct(Op::WaveGetLaneCount)},
    {"wave.getlaneindex", direct(Op::WaveGetLaneIndex)},
    {"wave.is.first.lane", direct(Op::WaveIsFirstLane)},
    {"wave.prefix.bit.count", direct(Op::WavePrefixBitCount)},
    {"wave.all.equal", {allEqual, Op::WaveActiveAllEqual}},
    {"wave.ballot", {ballot}},
    {"wave.readlane", {readLane, Op::WaveReadLaneAt}},
    {"wave.reduce.sum", ofSigned(Op::WaveActiveOp, ops::WaveOp::Sum)},
    {"wave.reduce.usum", ofUnsigned(Op::WaveActiveOp, ops::WaveOp::Sum)},
    {"wave.product", ofSigned(Op::WaveActiveOp, ops::WaveOp::Product)},
    {"wave.uproduct", ofUnsigned(Op::WaveActiveOp, ops::WaveOp::Product)},
    {"wave.reduce.min", ofSigned(Op::WaveActiveOp, ops::WaveOp::Min)},
    {"wave.reduce.umin", ofUnsigned(Op::WaveActiveOp, ops::WaveOp::Min)},
    {"wave.reduce.max", ofSigned(Op::WaveActiveOp, ops::WaveOp::Max)},
    {"wave.reduce.umax", ofUnsigned(Op::WaveActiveOp, ops::WaveOp::Max)},
    {"wave.prefix.sum", ofSigned(Op::WavePrefixOp, ops::WaveOp::Sum)},
    {"wave.prefix.usum", ofUnsigned(Op::WavePrefixOp, ops::WaveOp::Sum)},
    {"wave.prefix.product", ofSigned(Op::WavePrefixOp, ops::WaveOp::Product)},
    {"wave.prefix.uproduct", ofUnsigned(Op::WavePrefixOp, ops::WaveOp::Product)},
    {"wave.reduce.and", ofBits(ops::WaveBitOp::And)},
    {"wave.reduce.or", ofBits(ops::WaveBitOp::Or)},
    {"wave.reduce.xor", ofBits(ops::WaveBitOp::Xor)},
    {"quad.read.across.x", ofQuad(ops::QuadOp::ReadAcrossX)},
    {"quad.read.across.y", ofQuad(ops::QuadOp::ReadAcrossY)},
    {"quad.read.across.diagonal", ofQuad(ops::QuadOp::ReadAcrossDiagonal)},
};

} // namespace

std::span<const NamedRule> waveRules() { return waveRuleTable; }

} // namespace dxilc::llvm_import
