// Derivatives, discarding and helper lanes.

#include "lower/builtins/formula.h"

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
  discardIf(call.context, isOutside.value());
  return {};
}

BuiltinResult isHelperLane(Call& call) {
  if (call.context.target().shaderModel.atLeast(6, 6))
    return direct(call);
  if (call.context.stage == Stage::Pixel)
    call.requireModel(6);
  if (call.context.stage == Stage::Library)
    call.context.fail("an exported function may only call 'IsHelperLane' from shader model 6.6 on");
  return call.context.single(call.builder.boolean(false));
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

void discardIf(Context& context, Value condition) {
  if (context.bitsOf(condition) != u64{0})
    context.builder.dxil(Op::Discard, {}, {condition});
}

} // namespace dxilc::lower
