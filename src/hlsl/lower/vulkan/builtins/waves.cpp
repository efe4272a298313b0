// Operations across the lanes of a wave or a quad. The mode of most rules is an opcode.

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/vulkan/builtins/rules.h"

namespace dxilc::lower::vulkan {

namespace {

using spv::GroupOperation;

spv::Op opcodeOf(const Call& call) { return static_cast<spv::Op>(call.rule.mode); }

Native inWave(Context& context, spv::Op op, ir::Type scalar, size_t lanes = 1) {
  Native instruction(context, op, vectorOf(context, scalar, lanes));
  instruction.constant(spv::Scope::Subgroup);
  return instruction;
}

/// Gives what `compute(row, scalar)` gives for each vector of the first argument.
template <class Compute> Values byRows(Call& call, Compute&& compute) {
  const Values all = call[0];
  const size_t width = all.size() <= 4 ? all.size() : call.type(0)->columns;
  const std::span<Value> results = call.context.allocate(all.size());
  call.evaluateUpTo(call.count());
  for (size_t first = 0; first < all.size(); first += width)
    std::ranges::copy(compute(all.subspan(first, width), call.builder.typeOf(all[0])), &results[first]);
  return results;
}

BuiltinResult waveProperty(Call& call) {
  const auto builtin = static_cast<spv::BuiltIn>(call.rule.mode);
  return abiOf(call.context)
      .entry->placeOfBuiltin(call.context, builtin, spv::StorageClass::Input, call.resultType())
      ->load(call.context);
}

BuiltinResult groupProperty(Call& call) {
  if (!(groupStages & ops::stageBit(call.context.stage)))
    call.context.fail("'{}' is not available in this kind of shader", call.name());
  return waveProperty(call);
}

/// The arguments are the operands.
BuiltinResult vote(Call& call) {
  call.evaluateUpTo(call.count());
  Native instruction = inWave(call.context, opcodeOf(call), call.context.irType(call.resultType()->scalar),
                              call.resultType()->components());
  return (call.count() == 0 ? instruction : instruction.value(call[0])).emit(Op::NativeWave);
}

BuiltinResult compareLanes(Call& call) {
  const Values x = call[0];
  return call.context.generate(x.size(), [&](u32 i) {
    return inWave(call.context, spv::Op::OpGroupNonUniformAllEqual, ir::Scalar::Bool)
        .value(x[i])
        .emit(Op::NativeWave)[0];
  });
}

template <GroupOperation Operation> BuiltinResult countLanes(Call& call) {
  Context& context = call.context;
  const Values condition = call[0];
  const Values ballot =
      inWave(context, spv::Op::OpGroupNonUniformBallot, ir::Scalar::I32, 4).value(condition).emit(Op::NativeWave);
  return inWave(context, spv::Op::OpGroupNonUniformBallotBitCount, ir::Scalar::I32)
      .word(Operation)
      .value(ballot)
      .emit(Op::NativeWave);
}

/// The rule has the opcode for signed integers. That for floats, or for unsigned ones, follows it.
spv::Op arithmeticOf(const Call& call) {
  using enum spv::Op;
  const spv::Op op = opcodeOf(call);
  const bool isFloat = sema::isFloat(call.scalar(0));
  const bool orders = op == OpGroupNonUniformSMin || op == OpGroupNonUniformSMax;
  return static_cast<spv::Op>(call.rule.mode +
                              (orders ? (isFloat ? 2 : sema::isUnsignedInteger(call.scalar(0))) : isFloat));
}

Values combineInPartition(Call& call, spv::Op op, Values row) {
  Native instruction = inWave(call.context, op, call.builder.typeOf(row[0]), row.size());
  return instruction.word(GroupOperation::PartitionedExclusiveScanNV).value(row).value(call[1]).emit(Op::NativeWave);
}

template <GroupOperation Operation> BuiltinResult combineLanes(Call& call) {
  return byRows(call, [&](Values row, ir::Type scalar) {
    return inWave(call.context, arithmeticOf(call), scalar, row.size()).word(Operation).value(row).emit(Op::NativeWave);
  });
}

BuiltinResult combinePartition(Call& call) {
  return byRows(call, [&](Values row, ir::Type) { return combineInPartition(call, arithmeticOf(call), row); });
}

BuiltinResult countInPartition(Call& call) {
  call.evaluateUpTo(2);
  return combineInPartition(call, spv::Op::OpGroupNonUniformIAdd,
                            convert(call.context, call[0], Scalar::Bool, Scalar::UInt));
}

BuiltinResult partitionLanes(Call& call) {
  Values lanes;
  byRows(call, [&](Values row, ir::Type) {
    const Values same =
        Native(call.context, spv::Op::OpGroupNonUniformPartitionNV, vectorOf(call.context, ir::Scalar::I32, 4))
            .value(row)
            .emit(Op::NativeWave);
    lanes = lanes.empty()
                ? same
                : call.context.generate(4, [&](u32 i) { return call.builder.binary(Op::And, lanes[i], same[i]); });
    return row;
  });
  return lanes;
}

BuiltinResult readLane(Call& call) {
  return byRows(call, [&](Values row, ir::Type scalar) {
    Native instruction = inWave(call.context, opcodeOf(call), scalar, row.size());
    instruction.value(row);
    return (call.count() == 1 ? instruction : instruction.value(call[1])).emit(Op::NativeWave);
  });
}

Values readInQuad(Context& context, spv::Op op, Values row, u32 which) {
  abiOf(context).entry->usesQuads = true;
  return inWave(context, op, context.builder.typeOf(row[0]), row.size())
      .value(row)
      .constant(which)
      .emit(Op::NativeWave);
}

BuiltinResult swapInQuad(Call& call) {
  return byRows(call, [&](Values row, ir::Type) {
    return readInQuad(call.context, spv::Op::OpGroupNonUniformQuadSwap, row, call.rule.mode);
  });
}

/// SPIR-V wants one lane for the whole quad, and in older versions a constant.
BuiltinResult readQuadLane(Call& call) {
  Context& context = call.context;
  return byRows(call, [&](Values row, ir::Type) {
    const auto from = [&](u32 lane) { return readInQuad(context, spv::Op::OpGroupNonUniformQuadBroadcast, row, lane); };
    if (const std::optional<u64> lane = context.bitsOf(call[1][0]))
      return from(*lane & 3);
    const std::array all{from(0), from(1), from(2), from(3)};
    return context.generate(row.size(), [&](u32 i) {
      return pick(context, std::array{all[0][i], all[1][i], all[2][i], all[3][i]}, call[1][0]);
    });
  });
}

BuiltinResult voteOfQuad(Call& call) {
  Context& context = call.context;
  const Values condition = call[0];
  if (abiOf(context).options.allows("SPV_KHR_quad_control")) {
    abiOf(context).entry->usesQuads = true;
    return Native(context, opcodeOf(call), vectorOf(context, ir::Scalar::Bool)).value(condition).emit(Op::NativeWave);
  }
  Value result = condition[0];
  for (u32 direction = 0; direction < 3; ++direction)
    result = call.builder.binary(call.rule.op, result,
                                 readInQuad(context, spv::Op::OpGroupNonUniformQuadSwap, condition, direction)[0]);
  return context.single(result);
}

} // namespace

Rule waveRule(Builtin builtin) {
  using enum spv::Op;
  constexpr auto reduce = combineLanes<GroupOperation::Reduce>, scan = combineLanes<GroupOperation::ExclusiveScan>;
  switch (builtin) {
  case Builtin::WaveGetLaneIndex: return {waveProperty, Op::Nop, spv::BuiltIn::SubgroupLocalInvocationId};
  case Builtin::WaveGetLaneCount: return {waveProperty, Op::Nop, spv::BuiltIn::SubgroupSize};
  case Builtin::GetGroupWaveIndex: return {groupProperty, Op::Nop, spv::BuiltIn::SubgroupId};
  case Builtin::GetGroupWaveCount: return {groupProperty, Op::Nop, spv::BuiltIn::NumSubgroups};
  case Builtin::WaveIsFirstLane: return {vote, Op::Nop, OpGroupNonUniformElect};
  case Builtin::WaveActiveAnyTrue: return {vote, Op::Nop, OpGroupNonUniformAny};
  case Builtin::WaveActiveAllTrue: return {vote, Op::Nop, OpGroupNonUniformAll};
  case Builtin::WaveActiveBallot: return {vote, Op::Nop, OpGroupNonUniformBallot};
  case Builtin::WaveActiveAllEqual: return {compareLanes};
  case Builtin::WaveActiveCountBits: return {countLanes<GroupOperation::Reduce>};
  case Builtin::WavePrefixCountBits: return {countLanes<GroupOperation::ExclusiveScan>};
  case Builtin::WaveActiveSum: return {reduce, Op::Nop, OpGroupNonUniformIAdd};
  case Builtin::WaveActiveProduct: return {reduce, Op::Nop, OpGroupNonUniformIMul};
  case Builtin::WaveActiveMin: return {reduce, Op::Nop, OpGroupNonUniformSMin};
  case Builtin::WaveActiveMax: return {reduce, Op::Nop, OpGroupNonUniformSMax};
  case Builtin::WaveActiveBitAnd: return {reduce, Op::Nop, OpGroupNonUniformBitwiseAnd};
  case Builtin::WaveActiveBitOr: return {reduce, Op::Nop, OpGroupNonUniformBitwiseOr};
  case Builtin::WaveActiveBitXor: return {reduce, Op::Nop, OpGroupNonUniformBitwiseXor};
  case Builtin::WavePrefixSum: return {scan, Op::Nop, OpGroupNonUniformIAdd};
  case Builtin::WavePrefixProduct: return {scan, Op::Nop, OpGroupNonUniformIMul};
  case Builtin::WaveMultiPrefixBitAnd: return {combinePartition, Op::Nop, OpGroupNonUniformBitwiseAnd};
  case Builtin::WaveMultiPrefixBitOr: return {combinePartition, Op::Nop, OpGroupNonUniformBitwiseOr};
  case Builtin::WaveMultiPrefixBitXor: return {combinePartition, Op::Nop, OpGroupNonUniformBitwiseXor};
  case Builtin::WaveMultiPrefixSum: return {combinePartition, Op::Nop, OpGroupNonUniformIAdd};
  case Builtin::WaveMultiPrefixProduct: return {combinePartition, Op::Nop, OpGroupNonUniformIMul};
  case Builtin::WaveMultiPrefixCountBits: return {countInPartition};
  case Builtin::WaveMatch: return {partitionLanes};
  case Builtin::WaveReadLaneAt: return {readLane, Op::Nop, OpGroupNonUniformShuffle};
  case Builtin::WaveReadLaneFirst: return {readLane, Op::Nop, OpGroupNonUniformBroadcastFirst};
  case Builtin::QuadReadLaneAt: return {readQuadLane};
  case Builtin::QuadReadAcrossX: return {swapInQuad, Op::Nop, 0};
  case Builtin::QuadReadAcrossY: return {swapInQuad, Op::Nop, 1};
  case Builtin::QuadReadAcrossDiagonal: return {swapInQuad, Op::Nop, 2};
  case Builtin::QuadAny: return {voteOfQuad, Op::Or, ops::opQuadAny};
  case Builtin::QuadAll: return {voteOfQuad, Op::And, ops::opQuadAll};
  default: return {};
  }
}

} // namespace dxilc::lower::vulkan
