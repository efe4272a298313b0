// Operations across the lanes of a wave or a quad.

#include "hlsl/lower/core/builtins/call.h"
#include "hlsl/lower/core/long_vectors.h"

namespace dxilc::lower::builtins {
namespace {

/// The rule's operation on each component of the first argument. Its other operands are the other arguments, then
/// as many as it takes of the rule's mode and the signedness.
BuiltinResult acrossLanes(Call& call) {
  const Op op = call.rule.op;
  const Values value = call[0];
  Operands operands{Value()};
  call.appendArguments(operands, 1);
  const bool isBitwise = op == Op::WaveMultiPrefixOp &&
                         call.rule.mode != static_cast<u8>(ops::WaveMultiPrefixOp::Sum) &&
                         call.rule.mode != static_cast<u8>(ops::WaveMultiPrefixOp::Product);
  const auto signedness =
      sema::isUnsignedInteger(call.scalar(0)) && !isBitwise ? ops::Signedness::Unsigned : ops::Signedness::Signed;
  for (const u8 constant : {static_cast<u8>(call.rule.mode), static_cast<u8>(signedness)})
    if (operands.size() < ops::info(ir::opcodeOf(op)).parameters.size())
      operands.push_back(call.builder.int8(constant));
  const auto apply = [&](Value operand) {
    operands[0] = operand;
    return call.builder.dxil(op, call.builder.typeOf(operand), asSpan(operands));
  };
  return mapComponents(call.context, call.type(0), apply, value);
}

/// The lanes in which every component matches.
BuiltinResult matchLanes(Call& call) {
  Values lanes;
  const bool isWhole = sema::isLongVector(call.type(0));
  for (const Value component : isWhole ? call.context.single(packLanes(call.context, call[0])) : call[0]) {
    const Values same =
        call.fields(call.builder.dxil(Op::WaveMatch, call.builder.typeOf(component), {component}), 4, ir::Scalar::I32);
    lanes = lanes.empty()
                ? same
                : call.context.generate(4, [&](u32 i) { return call.builder.binary(Op::And, lanes[i], same[i]); });
  }
  return lanes;
}

/// Before shader model 6.7, the rule's operation combines the other three lanes' conditions.
BuiltinResult voteInQuad(Call& call) {
  ir::Builder& builder = call.builder;
  const Value condition = call[0][0];
  if (call.context.target().shaderModel.atLeast(6, 7))
    return call.context.single(builder.dxil(Op::QuadVote, ir::Scalar::Bool, {condition, builder.int8(call.rule.mode)}));
  const Value own = builder.cast(Op::ZExt, condition, ir::Scalar::I32);
  Value all = own;
  for (const ops::QuadOp read : {ops::QuadOp::ReadAcrossX, ops::QuadOp::ReadAcrossY, ops::QuadOp::ReadAcrossDiagonal})
    all = builder.binary(call.rule.op, all,
                         builder.dxil(Op::QuadOp, ir::Scalar::I32, {own, builder.int8(static_cast<u8>(read))}));
  return call.context.single(builder.compare(ir::Predicate::Ne, all, builder.int32(0)));
}

} // namespace

Rule waveRule(Builtin builtin) {
  using Multi = ops::WaveMultiPrefixOp;
  switch (builtin) {
  case Builtin::WaveIsFirstLane: return {direct, Op::WaveIsFirstLane};
  case Builtin::WaveGetLaneIndex: return {direct, Op::WaveGetLaneIndex};
  case Builtin::WaveGetLaneCount: return {direct, Op::WaveGetLaneCount};
  case Builtin::GetGroupWaveIndex: return {direct, Op::GetGroupWaveIndex};
  case Builtin::GetGroupWaveCount: return {direct, Op::GetGroupWaveCount};
  case Builtin::WaveActiveAnyTrue: return {direct, Op::WaveAnyTrue};
  case Builtin::WaveActiveAllTrue: return {direct, Op::WaveAllTrue};
  case Builtin::WaveActiveBallot: return {direct, Op::WaveActiveBallot};
  case Builtin::WaveActiveCountBits: return {direct, Op::WaveAllBitCount};
  case Builtin::WavePrefixCountBits: return {direct, Op::WavePrefixBitCount};
  case Builtin::WaveMultiPrefixCountBits: return {direct, Op::WaveMultiPrefixBitCount};
  case Builtin::WaveActiveAllEqual: return {acrossLanes, Op::WaveActiveAllEqual};
  case Builtin::WaveReadLaneAt: return {acrossLanes, Op::WaveReadLaneAt};
  case Builtin::WaveReadLaneFirst: return {acrossLanes, Op::WaveReadLaneFirst};
  case Builtin::WaveActiveSum: return {acrossLanes, Op::WaveActiveOp, ops::WaveOp::Sum};
  case Builtin::WaveActiveProduct: return {acrossLanes, Op::WaveActiveOp, ops::WaveOp::Product};
  case Builtin::WaveActiveMin: return {acrossLanes, Op::WaveActiveOp, ops::WaveOp::Min};
  case Builtin::WaveActiveMax: return {acrossLanes, Op::WaveActiveOp, ops::WaveOp::Max};
  case Builtin::WaveActiveBitAnd: return {acrossLanes, Op::WaveActiveBit, ops::WaveBitOp::And};
  case Builtin::WaveActiveBitOr: return {acrossLanes, Op::WaveActiveBit, ops::WaveBitOp::Or};
  case Builtin::WaveActiveBitXor: return {acrossLanes, Op::WaveActiveBit, ops::WaveBitOp::Xor};
  case Builtin::WavePrefixSum: return {acrossLanes, Op::WavePrefixOp, ops::WaveOp::Sum};
  case Builtin::WavePrefixProduct: return {acrossLanes, Op::WavePrefixOp, ops::WaveOp::Product};
  case Builtin::WaveMultiPrefixBitAnd: return {acrossLanes, Op::WaveMultiPrefixOp, Multi::And};
  case Builtin::WaveMultiPrefixBitOr: return {acrossLanes, Op::WaveMultiPrefixOp, Multi::Or};
  case Builtin::WaveMultiPrefixBitXor: return {acrossLanes, Op::WaveMultiPrefixOp, Multi::Xor};
  case Builtin::WaveMultiPrefixSum: return {acrossLanes, Op::WaveMultiPrefixOp, Multi::Sum};
  case Builtin::WaveMultiPrefixProduct: return {acrossLanes, Op::WaveMultiPrefixOp, Multi::Product};
  case Builtin::WaveMatch: return {matchLanes};
  case Builtin::QuadReadLaneAt: return {acrossLanes, Op::QuadReadLaneAt};
  case Builtin::QuadReadAcrossX: return {acrossLanes, Op::QuadOp, ops::QuadOp::ReadAcrossX};
  case Builtin::QuadReadAcrossY: return {acrossLanes, Op::QuadOp, ops::QuadOp::ReadAcrossY};
  case Builtin::QuadReadAcrossDiagonal: return {acrossLanes, Op::QuadOp, ops::QuadOp::ReadAcrossDiagonal};
  case Builtin::QuadAny: return {voteInQuad, Op::Or, ops::QuadVoteOp::Any};
  case Builtin::QuadAll: return {voteInQuad, Op::And, ops::QuadVoteOp::All};
  default: return {};
  }
}

} // namespace dxilc::lower::builtins
