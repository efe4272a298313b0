#include "opt/outcome.h"

#include "ir/evaluate.h"

namespace dxilc::opt {

std::optional<bool> outcomeOf(const Module& module, const Body& body, Value condition, u32 firstPhi, Values given) {
  const auto replaced = [&](Value value) {
    return value.isInst() && value.index() - firstPhi < given.size() ? given[value.index() - firstPhi] : value;
  };
  if (!condition.isInst() || body[condition].op != Op::Compare) {
    const std::optional<u64> bits = module.constants.bitsOf(replaced(condition));
    return bits ? std::optional(*bits != 0) : std::nullopt;
  }
  const Inst& comparison = body[condition];
  const Value left = replaced(body.operand(comparison, 0)), right = replaced(body.operand(comparison, 1));
  if (!module.constants.bitsOf(left) || !module.constants.bitsOf(right))
    return std::nullopt;
  const Constant operands[] = {module.constants[left], module.constants[right]};
  return evaluate(Op::Compare, Scalar::Bool, comparison.immediate, operands) == 1U;
}

} // namespace dxilc::opt
