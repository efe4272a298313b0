#include "opt/knowledge.h"

#include <algorithm>
#include <utility>

namespace dxilc::opt {

Knowledge::Knowledge(const Builder& builder, const GroupSize& group, u32 expectedSize)
    : builder_(builder), body_(builder.body()), group_(group), facts_(expectedSize) {}

/// An assumption that no longer dominates never will again.
const Knowledge::Assumption* Knowledge::assumptionAbout(Value value) {
  u32& latest = factsOf(value).latestAssumption;
  while (latest != none && !builder_.isAvailable(Value::ofInst(assumptions_[latest].position)))
    latest = assumptions_[latest].previous;
  return latest == none ? nullptr : &assumptions_[latest];
}

Bounds Knowledge::boundsOf(Value value) {
  if (!value.isInst()) {
    const std::optional<u64> bits = builder_.constants().bitsOf(value);
    return bits ? Bounds::exactly(*bits) : Bounds::any(builder_.typeOf(value).width());
  }
  if (const Assumption* assumption = assumptionAbout(value))
    return assumption->bounds;
  const Bounds& bounds = factsOf(value).bounds;
  const u64 all = lowBits(body_[value].type.width());
  return {bounds.possibleBits & all, bounds.lowest, std::min(bounds.highest, all)};
}

Bounds Knowledge::boundsOf(Op op, Type type, u32 immediate, Values operands) {
  switch (op) {
  case Op::Extract:
  case Op::Load:
  case Op::Bitcast: return Bounds::any(type.width());
  case Op::Select: return eitherOf(boundsOf(operands[1]), boundsOf(operands[2]));
  case Op::Compare: {
    const Type compared = builder_.typeOf(operands[0]);
    const std::optional<bool> outcome = compared.isInteger()
                                            ? compareBounds(static_cast<Predicate>(immediate), compared.width(),
                                                            boundsOf(operands[0]), boundsOf(operands[1]))
                                            : std::nullopt;
    return outcome ? Bounds::exactly(*outcome) : Bounds::any(1);
  }
  case Op::ThreadIdInGroup: {
    const u64 axis = builder_.constants().bitsOf(operands[0]).value_or(none);
    return Bounds::between(0, (axis < group_.size() ? group_[axis] : largestGroup[0]) - 1);
  }
  case Op::FlattenedThreadIdInGroup: return Bounds::between(0, u64{group_[0]} * group_[1] * group_[2] - 1);
  default:
    return operands.empty() ? boundsOfResult(op, type.width(), {}, {})
                            : boundsOfResult(op, type.width(), boundsOf(operands.front()), boundsOf(operands.back()));
  }
}

void Knowledge::narrow(Value value, const Bounds& bounds) {
  if (!value.isInst())
    return;
  const u32 previous = std::exchange(factsOf(value).latestAssumption, static_cast<u32>(assumptions_.size()));
  assumptions_.push_back({bounds, body_.size() - 1, previous});
}

void Knowledge::assume(Value condition, bool holds, u32 depth) {
  constexpr u32 deepest = 4;
  if (!condition.isInst())
    return;
  narrow(condition, Bounds::exactly(holds));
  const Inst& inst = body_[condition];
  const Values operands = body_.operandsOf(inst);
  if (inst.op == (holds ? Op::And : Op::Or) && depth < deepest) {
    for (const Value operand : operands)
      assume(operand, holds, depth + 1);
  } else if (inst.op == Op::Compare && comparesIntegers(inst.predicate())) {
    const Predicate predicate = holds ? inst.predicate() : negated(inst.predicate());
    const unsigned width = builder_.typeOf(operands[0]).width();
    const Bounds left = boundsOf(operands[0]), right = boundsOf(operands[1]);
    narrow(operands[0], narrowed(predicate, width, left, right));
    narrow(operands[1], narrowed(mirrored(predicate), width, right, left));
  }
}

std::optional<bool> Knowledge::decide(Value condition, u32 position) {
  const Assumption* assumption = condition.isInst() ? assumptionAbout(condition) : nullptr;
  return assumption != nullptr && assumption->position < position && assumption->bounds.isConstant()
             ? std::optional(assumption->bounds.lowest != 0)
             : std::nullopt;
}

} // namespace dxilc::opt
