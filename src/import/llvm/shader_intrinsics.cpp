// The intrinsics of threads, barriers and signatures, and those that are one operation of DXIL's for each lane.

#include "import/llvm/intrinsics.h"
#include "import/llvm/signatures.h"
#include "import/llvm/unsupported.h"

#include <llvm/IR/Instructions.h>

namespace dxilc::llvm_import {
namespace {

/// DXIL takes only a constant component, and LLVM may have merged calls.
Values threadComponent(const Call& call) {
  ir::Builder& builder = call.context.builder;
  const Value component = call.scalar(0);
  Value result;
  for (u32 i = 0; i < 3; ++i) {
    const Value isThis = builder.compare(Predicate::Eq, component, builder.int32(i));
    if (isThis == builder.boolean(false))
      continue;
    const Value id = call.context.operation(call.op, Scalar::I32, {builder.int32(i)});
    result = result ? builder.select(isThis, id, result) : id;
  }
  if (!result)
    fail("a thread's ID has three components");
  return call.context.single(result);
}

Values barrierOfMode(const Call& call) {
  call.context.operation(Op::Barrier, {}, {call.context.builder.int32(call.mode)});
  return {};
}

Value wordAt(const Call& call, u32 position, u32 lane) {
  return call.context.integers.resize(call.integer(position, lane), 32).value();
}

Values unpackHalves(const Call& call) {
  return call.context.generate(call.laneCount(), [&](u32 lane) {
    return call.context.operation(Op::LegacyF16ToF32, {}, {wordAt(call, 0, lane)});
  });
}

Values packHalves(const Call& call) {
  const Values lanes = call.argument(0);
  return call.context.generate(lanes.size(), [&](u32 i) {
    const bool isHalf = call.context.builder.typeOf(lanes[i]) == Scalar::F16;
    const Value lane = isHalf ? call.context.builder.cast(Op::FExt, lanes[i], Scalar::F32) : lanes[i];
    return call.context.operation(Op::LegacyF32ToF16, {}, {lane});
  });
}

Values joinDoubles(const Call& call) {
  return call.context.generate(call.laneCount(), [&](u32 lane) {
    return call.context.operation(Op::MakeDouble, Scalar::F64, {wordAt(call, 0, lane), wordAt(call, 1, lane)});
  });
}

/// An operation that gives two words. The result is the first word of each lane, and then the second.
Values wordPairs(const Call& call) {
  Context& context = call.context;
  const u32 lanes = call.laneCount();
  const Values pairs = context.generate(lanes, [&](u32 lane) {
    const Values operands = context.concatenate(call.source.arg_size(), [&](u32 i) {
      return laneOf(call.argument(i), call.laneCount(i), lane % call.laneCount(i));
    });
    return context.operation(call.op, static_cast<Scalar>(call.mode), operands);
  });
  return context.generate(size_t{lanes} * 2,
                          [&](u32 i) { return context.builder.extract(pairs[i % lanes], i >= lanes, Scalar::I32); });
}

constexpr Rule pairsOf(Op op, Scalar overload) { return {wordPairs, op, static_cast<u32>(overload)}; }
constexpr Rule barrierOf(u32 mode) { return {barrierOfMode, Op::Nop, mode}; }

constexpr u32 ofGroup = ops::BarrierMode::GroupSharedFence, ofDevice = ops::BarrierMode::UavFenceGlobal;
constexpr u32 withSync = ops::BarrierMode::SyncThreadGroup;

constexpr NamedRule shaderRuleTable[]{
    {"thread.id", {threadComponent, Op::ThreadId}},
    {"group.id", {threadComponent, Op::GroupId}},
    {"thread.id.in.group", {threadComponent, Op::ThreadIdInGroup}},
    {"flattened.thread.id.in.group", direct(Op::FlattenedThreadIdInGroup, Scalar::I32)},
    {"group.memory.barrier", barrierOf(ofGroup)},
    {"group.memory.barrier.with.group.sync", barrierOf(ofGroup | withSync)},
    {"device.memory.barrier", barrierOf(ofDevice)},
    {"device.memory.barrier.with.group.sync", barrierOf(ofDevice | withSync)},
    {"full.memory.barrier", barrierOf(ofGroup | ofDevice)},
    {"full.memory.barrier.with.group.sync", barrierOf(ofGroup | ofDevice | withSync)},
    {"discard", direct(Op::Discard)},
    {"load.input", {loadInput}},
    {"store.output", {storeOutput}},
    {"dot2add", direct(Op::Dot2AddHalf, Scalar::F32)},
    {"dot4add.i8packed", direct(Op::Dot4AddI8Packed, Scalar::I32)},
    {"dot4add.u8packed", direct(Op::Dot4AddU8Packed, Scalar::I32)},
    {"legacyf16tof32", {unpackHalves}},
    {"legacyf32tof16", {packHalves}},
    {"asdouble", {joinDoubles}},
    {"splitdouble", pairsOf(Op::SplitDouble, Scalar::F64)},
    {"imul", pairsOf(Op::IMul, Scalar::I32)},
    {"umul", pairsOf(Op::UMul, Scalar::I32)},
};

} // namespace

std::span<const NamedRule> shaderRules() { return shaderRuleTable; }

} // namespace dxilc::llvm_import
