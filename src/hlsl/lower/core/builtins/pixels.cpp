// Derivatives, discarding and helper lanes.

#include "hlsl/lower/core/abi.h"
#include "hlsl/lower/core/builtins/formula.h"

namespace dxilc::lower::builtins {
namespace {

Term filterWidth(Term x) {
  const Term across = x.apply(Op::DerivCoarseX).apply(Op::FAbs);
  return across + x.apply(Op::DerivCoarseY).apply(Op::FAbs);
}

BuiltinResult clip(Call& call) {
  const Terms x(call, 0);
  Term isOutside = x[0] < 0;
  for (u32 i = 1; i < x.size(); ++i)
    isOutside = isOutside | (x[i] < 0);
  call.context.abi.discardIf(call.context, isOutside.value());
  return {};
}

/// Before shader model 6.6, a helper lane is a pixel that covers no sample or has been discarded.
BuiltinResult isHelperLane(Call& call) {
  Context& context = call.context;
  ir::Builder& builder = call.builder;
  if (context.target().shaderModel.atLeast(6, 6))
    return direct(call);
  if (context.stage == Stage::Library)
    context.fail("an exported function may only call 'IsHelperLane' from shader model 6.6 on");
  if (context.stage != Stage::Pixel)
    return context.single(builder.boolean(false));
  const Value coverage = builder.dxil(Op::Coverage, ir::Scalar::I32);
  const Value isUncovered = builder.compare(ir::Predicate::Eq, coverage, builder.int32(0));
  return context.single(builder.binary(Op::Or, isUncovered, context.wasDiscarded->load(context)[0]));
}

} // namespace

Rule pixelRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::Ddx:
  case Builtin::DdxCoarse: return {componentwise, Op::DerivCoarseX};
  case Builtin::Ddy:
  case Builtin::DdyCoarse: return {componentwise, Op::DerivCoarseY};
  case Builtin::DdxFine: return {componentwise, Op::DerivFineX};
  case Builtin::DdyFine: return {componentwise, Op::DerivFineY};
  case Builtin::Fwidth: return {formula<filterWidth>};
  case Builtin::Clip: return {clip};
  case Builtin::IsHelperLane: return {isHelperLane, Op::IsHelperLane};
  case Builtin::GetRenderTargetSampleCount: return {direct, Op::RenderTargetGetSampleCount};
  case Builtin::GetRenderTargetSamplePosition: return {direct, Op::RenderTargetGetSamplePosition};
  default: return {};
  }
}

} // namespace dxilc::lower::builtins

namespace dxilc::lower {

void trackDiscards(Context& context) {
  if (context.stage != Stage::Pixel || context.target().shaderModel.atLeast(6, 6))
    return;
  context.wasDiscarded = makeLocal(context, context.types.scalar(Scalar::Bool));
  store(context, context.wasDiscarded, context.single(context.builder.boolean(false)));
}

void discardInDxil(Context& context, Value condition) {
  if (context.bitsOf(condition) == u64{0})
    return;
  context.builder.dxil(Op::Discard, {}, {condition});
  if (const Place* flag = context.wasDiscarded)
    store(context, flag, context.single(context.builder.binary(Op::Or, flag->load(context)[0], condition)));
}

} // namespace dxilc::lower
