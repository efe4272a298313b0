// The methods of textures that take a sampler.

#include "hlsl/lower/core/builtins/formula.h"
#include "hlsl/sema/builtins/receivers.h"

namespace dxilc::lower::builtins {
namespace {

/// The arguments that a sampling method has, as bits, in the order in which they follow the location.
enum SamplingInputs : u8 { Reference = 1, Bias = 2, Level = 4, Gradients = 8, MinLevel = 16 };

/// Reads a sampling method's arguments in order, and gathers the operands of its operation.
class SamplingCall {
public:
  explicit SamplingCall(Call& call)
      : call_(call), location_(sema::isCombinedTexture(call.type(0)->object) ? 1
                               : call.type(2)->isResource()                  ? 3
                                                                             : 2),
        next_(location_ + 1), receiver_(sema::builtins::receiverOf(call.type(0)->object)) {}

  Values next() { return call_[next_++]; }
  Values nextIfGiven() { return next_ < call_.count() ? next() : Values(); }
  const Place* nextStatus() { return call_.optionalPlace(next_); }

  /// The next argument, or else zeros. A cube has no offsets.
  Values nextOffsets() {
    if (receiver_.group == sema::builtins::Cube)
      return {};
    const Values given = nextIfGiven();
    return given.empty() ? call_.context.generate(receiver_.axes, [&](u32) { return call_.builder.int32(0); }) : given;
  }

  /// The operands for the arguments between the location and the offsets.
  Operands nextLevelChoice(u8 inputs) {
    Operands operands;
    if (inputs & Reference)
      operands.push_back(next()[0]);
    if (inputs & Bias)
      operands.push_back(legalBias(next()[0]));
    if (inputs & Level)
      operands.push_back(next()[0]);
    for (u32 i = 0; i < (inputs & Gradients ? 2 : 0); ++i)
      appendPadded(call_.context, operands, next(), 3, ir::Scalar::F32);
    return operands;
  }

  /// The handles and the location, with which every operation starts.
  Operands start(u32 coordinates = 4) {
    call_.evaluateUpTo(location_ + 1);
    Operands operands;
    for (u32 i = 0; i < location_; ++i)
      operands.push_back(call_.handle(i));
    if (receiver_.isCombined)
      operands.push_back(Value(operands[0]));
    appendPadded(call_.context, operands, call_[location_], coordinates, ir::Scalar::F32);
    return operands;
  }

private:
  /// DXIL refuses a constant outside the range to which hardware clamps.
  Value legalBias(Value value) const {
    const Term bias(call_.context, Scalar::Float, value);
    return bias.real() ? bias.with(std::clamp(*bias.real(), -16.0, 15.99)).value() : value;
  }

  Call& call_;
  u32 location_;
  u32 next_;
  sema::builtins::Receiver receiver_;
};

void giveTexelStatus(Call& call, const Place* place, Value texel) {
  if (place)
    call.giveStatus(place, call.builder.extract(texel, statusField, ir::Scalar::I32));
}

BuiltinResult sample(Call& call) {
  SamplingCall arguments(call);
  Operands levelChoice = arguments.nextLevelChoice(call.rule.mode);
  const Values offsets = arguments.nextOffsets();
  if (call.rule.mode & MinLevel)
    appendPadded(call.context, levelChoice, arguments.nextIfGiven(), 1, ir::Scalar::F32);
  const Place* status = arguments.nextStatus();

  Operands operands = arguments.start();
  appendPadded(call.context, operands, offsets, 3, ir::Scalar::I32);
  operands.insert(operands.end(), levelChoice.begin(), levelChoice.end());
  const ir::Type type = call.context.irType(call.resultType()->scalar);
  const Value texel = call.builder.dxil(call.rule.op, type, asSpan(operands));
  giveTexelStatus(call, status, texel);
  return call.fields(texel, call.resultType()->components(), type);
}

/// With an offset for each texel, each comes from a gather of its own. The rule's mode is the channel.
template <u32 OffsetCount> BuiltinResult gather(Call& call) {
  const Op op = call.rule.op;
  const Scalar result = call.resultType()->scalar;
  if (sema::bitWidth(result) == 64 && op != Op::TextureGatherRaw)
    call.context.fail("'{}' cannot read a texture of 64-bit values", call.name());
  const Scalar channel = result == Scalar::Bool ? Scalar::UInt : result;

  SamplingCall arguments(call);
  const Operands reference = arguments.nextLevelChoice(op == Op::TextureGatherCmp ? Reference : 0);
  std::array<Values, OffsetCount> offsets;
  for (Values& offset : offsets)
    offset = arguments.nextOffsets();
  const Place* status = arguments.nextStatus();

  std::array<Value, OffsetCount> texels;
  for (u32 i = 0; i < OffsetCount; ++i) {
    Operands operands = arguments.start();
    appendPadded(call.context, operands, offsets[i], 2, ir::Scalar::I32);
    if (op != Op::TextureGatherRaw)
      operands.push_back(call.builder.int32(call.rule.mode));
    operands.insert(operands.end(), reference.begin(), reference.end());
    texels[i] = call.builder.dxil(op, call.context.irType(channel), asSpan(operands));
  }
  giveTexelStatus(call, status, texels[0]);
  return call.context.generate(4, [&](u32 i) {
    return convert(call.context, call.builder.extract(texels[i % OffsetCount], i, call.context.irType(channel)),
                   channel, result);
  });
}

BuiltinResult writeFeedback(Call& call) {
  SamplingCall arguments(call);
  Operands levelChoice = arguments.nextLevelChoice(call.rule.mode);
  if (call.rule.mode & MinLevel)
    appendPadded(call.context, levelChoice, arguments.nextIfGiven(), 1, ir::Scalar::F32);
  Operands operands = arguments.start();
  operands.insert(operands.end(), levelChoice.begin(), levelChoice.end());
  call.builder.dxil(call.rule.op, {}, asSpan(operands));
  return {};
}

template <bool IsClamped> BuiltinResult levelOfDetail(Call& call) {
  if (call.type(1)->is(sema::ObjectKind::SamplerComparisonState) && !call.context.target().shaderModel.atLeast(6, 8) &&
      !call.context.target().isVulkan())
    call.context.fail("'{}' takes a SamplerComparisonState only from shader model 6.8 on", call.name());
  Operands operands = SamplingCall(call).start(3);
  operands.push_back(call.builder.boolean(IsClamped));
  return call.context.single(call.builder.dxil(Op::CalculateLOD, ir::Scalar::F32, asSpan(operands)));
}

} // namespace

Rule samplingRule(Builtin builtin) {
  enum Channel { Red, Green, Blue, Alpha };
  switch (builtin) {
  case Builtin::Sample: return {sample, Op::Sample, MinLevel};
  case Builtin::SampleBias: return {sample, Op::SampleBias, Bias | MinLevel};
  case Builtin::SampleLevel: return {sample, Op::SampleLevel, Level};
  case Builtin::SampleGrad: return {sample, Op::SampleGrad, Gradients | MinLevel};
  case Builtin::SampleCmp: return {sample, Op::SampleCmp, Reference | MinLevel};
  case Builtin::SampleCmpBias: return {sample, Op::SampleCmpBias, Reference | Bias | MinLevel};
  case Builtin::SampleCmpGrad: return {sample, Op::SampleCmpGrad, Reference | Gradients | MinLevel};
  case Builtin::SampleCmpLevel: return {sample, Op::SampleCmpLevel, Reference | Level};
  case Builtin::SampleCmpLevelZero: return {sample, Op::SampleCmpLevelZero, Reference};
  case Builtin::LevelOfDetail: return {levelOfDetail<true>};
  case Builtin::LevelOfDetailUnclamped: return {levelOfDetail<false>};
  case Builtin::Gather:
  case Builtin::GatherRed: return {gather<1>, Op::TextureGather, Red};
  case Builtin::GatherGreen: return {gather<1>, Op::TextureGather, Green};
  case Builtin::GatherBlue: return {gather<1>, Op::TextureGather, Blue};
  case Builtin::GatherAlpha: return {gather<1>, Op::TextureGather, Alpha};
  case Builtin::GatherCmp:
  case Builtin::GatherCmpRed: return {gather<1>, Op::TextureGatherCmp, Red};
  case Builtin::GatherCmpGreen: return {gather<1>, Op::TextureGatherCmp, Green};
  case Builtin::GatherCmpBlue: return {gather<1>, Op::TextureGatherCmp, Blue};
  case Builtin::GatherCmpAlpha: return {gather<1>, Op::TextureGatherCmp, Alpha};
  case Builtin::GatherRaw: return {gather<1>, Op::TextureGatherRaw};
  case Builtin::GatherRedApart: return {gather<4>, Op::TextureGather, Red};
  case Builtin::GatherGreenApart: return {gather<4>, Op::TextureGather, Green};
  case Builtin::GatherBlueApart: return {gather<4>, Op::TextureGather, Blue};
  case Builtin::GatherAlphaApart: return {gather<4>, Op::TextureGather, Alpha};
  case Builtin::GatherCmpRedApart: return {gather<4>, Op::TextureGatherCmp, Red};
  case Builtin::GatherCmpGreenApart: return {gather<4>, Op::TextureGatherCmp, Green};
  case Builtin::GatherCmpBlueApart: return {gather<4>, Op::TextureGatherCmp, Blue};
  case Builtin::GatherCmpAlphaApart: return {gather<4>, Op::TextureGatherCmp, Alpha};
  case Builtin::WriteFeedback: return {writeFeedback, Op::WriteSamplerFeedback, MinLevel};
  case Builtin::WriteFeedbackBias: return {writeFeedback, Op::WriteSamplerFeedbackBias, Bias | MinLevel};
  case Builtin::WriteFeedbackGrad: return {writeFeedback, Op::WriteSamplerFeedbackGrad, Gradients | MinLevel};
  case Builtin::WriteFeedbackLevel: return {writeFeedback, Op::WriteSamplerFeedbackLevel, Level};
  default: return {};
  }
}

} // namespace dxilc::lower::builtins
