#include "import/llvm/intrinsics.h"

#include "import/llvm/unsupported.h"

#include <llvm/ADT/StringMap.h>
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

/// The rule with the longest name that the intrinsic's starts with.
Rule namedRule(llvm::StringRef name) {
  static const llvm::StringMap<Rule> rules = [] {
    llvm::StringMap<Rule> all;
    for (const auto table : {shaderRules, resourceRules, textureRules, waveRules})
      for (const NamedRule& entry : table())
        all[entry.name] = entry.rule;
    return all;
  }();
  if (!name.consume_front("llvm.dx."))
    return {};
  while (!rules.contains(name) && name.contains('.'))
    name = name.rsplit('.').first;
  return rules.lookup(name);
}

Rule ruleFor(const llvm::CallInst& call) {
  for (const auto find : {floatRule, integerRule, hintRule})
    if (const Rule rule = find(call.getIntrinsicID()); rule.translate)
      return rule;
  return namedRule(call.getCalledOperand()->getName());
}

void checkResult(Context& context, llvm::Type* type, Values parts) {
  const Values expected = context.undefined(context.shapes.of(type).leaves);
  const auto typeOf = [&](Value value) { return context.builder.typeOf(value); };
  if (!std::ranges::equal(parts, expected, {}, typeOf, typeOf))
    fail("this intrinsic cannot give a result of this type");
}

} // namespace

llvm::Type* Call::typeOf(u32 position) const {
  if (position >= source.arg_size())
    fail("it has too few operands");
  return source.getArgOperand(position)->getType();
}

Values Call::argument(u32 position) const {
  if (context.shapes.of(typeOf(position)).leaves.empty())
    fail("operand {} holds no value", position + 1);
  return context.valueOf(source.getArgOperand(position));
}

Value Call::scalar(u32 position) const {
  const Values parts = argument(position);
  if (parts.size() != 1)
    fail("operand {} must be a scalar", position + 1);
  return parts[0];
}

Value Call::handle(u32 position) const {
  ResourceType::of(typeOf(position));
  const Values parts = argument(position);
  return context.builder.handle(parts[0], parts[1]);
}

Address Call::elementAddress() const {
  const u32 count = std::max(ops::coordinateCount(ResourceType::withMemory(typeOf(0)).kind), 1U);
  Address address = Address::startOf(context.builder, 0);
  if (!typeOf(1)->isIntOrIntVectorTy(32) || laneCount(1) != count || count > address.element.size())
    fail("this kind of resource has no element at an index of the type '{}'", spell(typeOf(1)));
  const Values parts = argument(0);
  address.range = parts[0];
  address.index = parts[1];
  std::ranges::copy(argument(1), address.element.begin());
  return address;
}

u32 Call::laneCount(u32 position) const { return laneCountOf(typeOf(position)); }
u32 Call::resultWidth() const { return context.shapes.laneOf(source.getType()).bits; }

Integer Call::integer(u32 position, u32 lane) const {
  if (!typeOf(position)->isIntOrIntVectorTy())
    fail("operand {} must be an integer", position + 1);
  return {typeOf(position)->getScalarSizeInBits(), laneOf(argument(position), laneCount(position), lane)};
}

u64 Call::constant(u32 position) const {
  const std::optional<u64> bits = context.builder.constants().bitsOf(argument(position)[0]);
  if (!bits)
    fail("operand {} must be a constant", position + 1);
  return *bits;
}

Values withSameOperands(const Call& call) {
  const Values operands = call.context.concatenate(call.source.arg_size(), [&](u32 i) { return call.argument(i); });
  const Value result = call.context.operation(call.op, static_cast<Scalar>(call.mode), operands);
  return ops::info(ir::opcodeOf(call.op)).result == ops::Type::Void ? Values() : call.context.single(result);
}

Values translateIntrinsic(Context& context, const llvm::CallInst& call) {
  const Rule rule = ruleFor(call);
  if (!rule.translate)
    fail("this intrinsic is not supported");
  const Values parts = rule.translate({context, call, rule.op, rule.mode});
  if (call.getCalledFunction()->isTargetIntrinsic() || call.getIntrinsicID() == llvm::Intrinsic::not_intrinsic)
    checkResult(context, call.getType(), parts);
  return parts;
}

} // namespace dxilc::llvm_import
