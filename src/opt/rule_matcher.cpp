#include "ir/evaluate.h"
#include "opt/rules.h"
#include "opt/simplifier.h"

#include <bit>

namespace dxilc::opt {
namespace {

/// One attempt to apply a rule.
class Match {
public:
  explicit Match(Simplifier& simplifier)
      : simplifier_(simplifier), builder_(simplifier.builder()), body_(builder_.body()) {}

  Value apply(const Rule& rule, Type type, Values operands) {
    boundSlots_ = 0;
    mustBeFast_ = !rule.isExact;
    if (!matchOperands(rule.terms.data(), operands))
      return {};
    const Term* replacement = &rule.terms[rule.replacement];
    if (const Type own = typeOf(replacement); own != Scalar::Void && own != type)
      return {};
    if (rule.guard != 0 && build(&rule.terms[rule.guard], Scalar::Bool) != builder_.boolean(true))
      return {};
    return build(replacement, type);
  }

private:
  bool matchOperands(const Term* operation, Values operands) {
    const u32 boundBefore = boundSlots_;
    const Term* first = operation + 1;
    const Term* second = first + first->size;
    const auto matchFrom = [&](Value left, Value right) {
      boundSlots_ = boundBefore;
      return match(first, left) && match(second, right) &&
             (operands.size() == 2 || match(second + second->size, operands[2]));
    };
    if (operands.size() == 1)
      return match(first, operands[0]);
    if (matchFrom(operands[0], operands[1]))
      return true;
    return operands[1].isInst() && (effectsOf(operation->op) & ops::Commutative) != 0 &&
           matchFrom(operands[1], operands[0]);
  }

  bool match(const Term* term, Value value) {
    if (term->kind == Term::Operation) {
      if (!value.isInst() || body_[value].op != term->op)
        return false;
      const Inst& inst = body_[value];
      return (inst.op != Op::Compare || inst.immediate == term->detail) && !(mustBeFast_ && inst.precise) &&
             (!term->needsOneUse || simplifier_.hasOneUse(value)) && matchOperands(term, body_.operandsOf(inst));
    }
    if (term->kind != Term::Variable) {
      const std::optional<u64> bits = builder_.constants().bitsOf(value);
      if (!bits || term->kind == Term::Literal)
        return bits && *bits == bitsOf(*term, builder_.constants()[value].type);
    }
    if ((boundSlots_ >> term->detail & 1) != 0)
      return slots_[term->detail] == value;
    boundSlots_ |= 1U << term->detail;
    slots_[term->detail] = value;
    return true;
  }

  static u64 bitsOf(const Term& literal, Type type) {
    return type.isFloat() ? encodeFloat(type, literal.literal)
                          : static_cast<i64>(literal.literal) & lowBits(type.width());
  }

  /// Void for a literal or a conversion, which take the type that their place needs.
  Type typeOf(const Term* term) const {
    if (term->kind == Term::Variable || term->kind == Term::Constant)
      return builder_.typeOf(slots_[term->detail]);
    if (term->kind == Term::Operation && (term->op == Op::Compare || isCast(term->op)))
      return term->op == Op::Compare ? Scalar::Bool : Scalar::Void;
    return term->op == Op::LegacyF16ToF32 ? Scalar::F32 : typeOfOperands(term);
  }

  Type typeOfOperands(const Term* term) const {
    const Term* operand = term + 1;
    for (u32 position = 0; position < term->arity; ++position, operand += operand->size)
      if (const Type type = typeOf(operand); type != Scalar::Void && (term->op != Op::Select || position != 0))
        return type;
    return Scalar::Void;
  }

  /// Gives no value if a constant leaves the range of its type.
  Value build(const Term* term, Type needed) {
    if (term->kind == Term::Variable || term->kind == Term::Constant)
      return slots_[term->detail];
    if (term->kind == Term::Literal)
      return builder_.constant(needed, bitsOf(*term, needed));
    if (term->kind == Term::Exists) {
      Value operands[] = {slots_[term[2].detail], slots_[term[3].detail]};
      return builder_.boolean(simplifier_.exists(term[1].op, builder_.typeOf(operands[0]), 0, operands));
    }

    const Type given = typeOfOperands(term);
    const Type operandType = given == Scalar::Void ? needed : given;
    std::array<Value, 3> operands;
    const Term* operand = term + 1;
    for (u32 position = 0; position < term->arity; ++position, operand += operand->size) {
      operands[position] = build(operand, term->op == Op::Select && position == 0 ? Scalar::Bool : operandType);
      if (!operands[position])
        return {};
    }

    switch (term->kind) {
    case Term::Log2: return builder_.constant(operandType, std::countr_zero(builder_.constants()[operands[0]].bits));
    case Term::Width: return builder_.constant(operandType, operandType.width());
    case Term::PossibleBits:
      return builder_.constant(operandType, simplifier_.knowledge().boundsOf(operands[0]).possibleBits);
    case Term::Highest: return builder_.constant(operandType, simplifier_.knowledge().boundsOf(operands[0]).highest);
    case Term::Uses: return builder_.constant(operandType, simplifier_.usesOf(operands[0]));
    default: break;
    }
    if (isCast(term->op) && operandType == needed)
      return operands[0];
    const Type own = typeOf(term);
    const Type type = own == Scalar::Void ? needed : own;
    const u32 immediate = isDxil(term->op) && term->op != Op::LegacyF16ToF32 ? type.bits() : term->detail;
    const Value made = simplifier_.make(term->op, type, immediate, {operands.data(), term->arity});
    return mustBeFast_ && isOutOfRange(made, term->op, operands[0], operands[1]) ? Value() : made;
  }

  /// Whether two constants gave one that overflowed, vanished, or is denormal, which a GPU may take as zero.
  bool isOutOfRange(Value result, Op op, Value left, Value right) const {
    const Constants& constants = builder_.constants();
    if (op < Op::FAdd || op > Op::FDiv || !constants.bitsOf(left) || !constants.bitsOf(right))
      return false;
    const auto isZero = [&](Value value) { return decodeFloat(constants[value].type, constants[value].bits) == 0; };
    if (isZero(result))
      return op >= Op::FMul && !isZero(left) && !isZero(right);
    return !isNormal(constants[result]);
  }

  Simplifier& simplifier_;
  Builder& builder_;
  const Body& body_;
  std::array<Value, Rule::variableCount> slots_;
  u32 boundSlots_ = 0;
  bool mustBeFast_ = false;
};

} // namespace

Value applyRule(const Rule& rule, Simplifier& simplifier, Type type, Values operands) {
  return Match(simplifier).apply(rule, type, operands);
}

Value applyRules(Simplifier& simplifier, Op op, Type type, u32 immediate, Values operands) {
  const RuleGroup group = rulesFor(op, immediate);
  if (group.sieves.empty())
    return {};
  const auto makerOf = [&](Value operand) {
    return operand.isInst() ? Sieve::madeBy(simplifier.builder().body()[operand].op) : Sieve::constant;
  };
  const u64 first = makerOf(operands[0]), second = makerOf(operands[operands.size() > 1]);
  const bool commutes = (effectsOf(op) & ops::Commutative) != 0;
  for (size_t index = 0; index < group.sieves.size(); ++index) {
    const Sieve& sieve = group.sieves[index];
    if ((sieve.passes(first, second) || (commutes && sieve.passes(second, first))) &&
        simplifier.allows(group.rules[index]))
      if (const Value replacement = applyRule(group.rules[index], simplifier, type, operands))
        return replacement;
  }
  return {};
}

} // namespace dxilc::opt
