#include "import/llvm/intrinsics.h"

#include "import/llvm/unsupported.h"

#include <llvm/IR/IntrinsicInst.h>

namespace dxilc::llvm_import {
namespace {

Values nothing(const Call&) { return {}; }
Values firstArgument(const Call& call) { return call.argument(0); }
Values notKnown(const Call& call) { return call.context.single(call.context.builder.boolean(false)); }
Values unusedPointer(const Call& call) {
  return call.context.undefined(call.context.shapes.of(call.source.getType()).leaves);
}

/// Those that only inform LLVM's optimiser. FlowPlan has read the convergence tokens.
Rule hintRule(u32 intrinsic) {
  using namespace llvm::Intrinsic;
  switch (intrinsic) {
  case assume:
  case donothing:
  case experimental_convergence_anchor:
  case experimental_convergence_entry:
  case experimental_convergence_loop:
  case experimental_noalias_scope_decl:
  case fake_use:
  case invariant_end:
  case lifetime_end:
  case lifetime_start:
  case sideeffect:
  case stackrestore: return {nothing};
  case arithmetic_fence:
  case expect:
  case expect_with_probability: return {firstArgument};
  case invariant_start:
  case stacksave: return {unusedPointer};
  case is_constant: return {notKnown};
  default: return {};
  }
}

} // namespace

Values Call::argument(u32 position) const { return context.valueOf(source.getArgOperand(position)); }
u32 Call::laneCount(u32 position) const { return laneCountOf(source.getArgOperand(position)->getType()); }
u32 Call::resultWidth() const { return context.shapes.laneOf(source.getType()).bits; }

Integer Call::integer(u32 position, u32 lane) const {
  return {source.getArgOperand(position)->getType()->getScalarSizeInBits(),
          laneOf(argument(position), laneCount(position), lane)};
}

u64 Call::constant(u32 position) const {
  const std::optional<u64> bits = context.builder.constants().bitsOf(argument(position)[0]);
  if (!bits)
    fail("operand {} must be a constant", position + 1);
  return *bits;
}

Values translateIntrinsic(Context& context, const llvm::CallInst& call) {
  for (const auto find : {shaderRule, floatRule, integerRule, hintRule})
    if (const Rule rule = find(call.getIntrinsicID()); rule.translate)
      return rule.translate({context, call, rule.op, rule.mode});
  fail("this intrinsic is not supported");
}

} // namespace dxilc::llvm_import
