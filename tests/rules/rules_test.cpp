// Checks every rewrite rule against the IR's arithmetic, on seeded operands that favour edge values.

#include "ir/evaluate.h"
#include "ir/printer.h"
#include "ir/verifier.h"
#include "opt/rules.h"
#include "opt/simplifier.h"

#include <cmath>
#include <gtest/gtest.h>
#include <random>

namespace dxilc::opt {
namespace {

constexpr Scalar numberTypes[] = {Scalar::Bool, Scalar::I16, Scalar::I32, Scalar::I64,
                                  Scalar::F16,  Scalar::F32, Scalar::F64};

/// A function that computes one rule's pattern, with types and constants chosen at random.
class Instance {
public:
  Instance(const Rule& rule, std::mt19937_64& random)
      : rule_(rule), random_(random), builder_(module_, module_.functions.emplace_back().body),
        simplifier_(
            builder_,
            {.fastRules = rule.isExact ? Simplifier::FastRules::None : Simplifier::FastRules::All, .knowsUses = true},
            0) {}

  /// Gives false if the random types did not fit together, or the rule did not apply.
  bool rewrite() {
    const Term& root = rule_.terms[0];
    original_ = build(&root, root.op == Op::Compare ? Scalar::Bool : anyType());
    if (isForbidden_ || !isWellTyped(original_))
      return false;
    if (const Term* guard = &rule_.terms[rule_.guard]; guard->kind == Term::Exists) {
      Value wanted[] = {slots_[guard[2].detail], slots_[guard[3].detail]};
      simplifier_.make(guard[1].op, builder_.typeOf(wanted[0]), 0, wanted);
    }
    const Inst inst = body()[original_];
    const Values given = body().operandsOf(inst);
    const std::vector<Value> operands(given.begin(), given.end());
    replacement_ = applyRule(rule_, simplifier_, inst.type, operands);
    return static_cast<bool>(replacement_);
  }

  void check() {
    ASSERT_TRUE(isWellTyped(replacement_)) << listing();
    ASSERT_EQ(builder_.typeOf(replacement_), builder_.typeOf(original_)) << listing();
    for (int trial = 0; trial < 30; ++trial) {
      const std::vector<Constant> values = run();
      const Constant expected = values[original_.index()];
      const Constant actual = replacement_.isInst() ? values[replacement_.index()] : module_.constants[replacement_];
      ASSERT_TRUE(agree(expected, actual)) << expected.bits << " became " << actual.bits << " in " << listing();
    }
  }

private:
  Body& body() { return module_.functions[0].body; }
  Type anyType() { return numberTypes[random_() % std::size(numberTypes)]; }
  std::string listing() const { return print(module_, module_.functions[0]); }

  bool isWellTyped(Value result) const {
    Function closed = module_.functions[0];
    closed.body.insts.push_back({.op = Op::Unreachable});
    const auto isSensible = [&](const Inst& inst) {
      const bool isArithmetic = inst.op < Op::And || isDxil(inst.op);
      const bool fitsOverload = !isDxil(inst.op) || inst.op == Op::LegacyF16ToF32 ||
                                inst.type.isFloat() == (inst.op <= Op::FMin || inst.op == Op::FMad);
      return !(isArithmetic && inst.type == Scalar::Bool) && fitsOverload;
    };
    return result && std::all_of(closed.body.insts.begin(), closed.body.insts.end(), isSensible) &&
           verify(module_, closed).empty();
  }

  u64 anyBits(Type type) {
    if (type.isFloat()) {
      constexpr double tame[] = {0.5, 1, -1, 2, -3, 4, 1.5};
      constexpr double wild[] = {0.0, -0.0, INFINITY, -INFINITY, NAN, 1e-40, 65504, 0.1};
      const bool isWild = rule_.isExact && random_() % 2 == 0;
      return encodeFloat(type, isWild ? wild[random_() % std::size(wild)] : tame[random_() % std::size(tame)]);
    }
    const u64 bit = u64{1} << random_() % type.width();
    const u64 choices[] = {0, 1, ~u64{0}, bit, bit - 1, 0 - bit, random_() % type.width(), random_() % 4, random_()};
    return choices[random_() % std::size(choices)] & lowBits(type.width());
  }

  Value build(const Term* term, Type type) {
    if (term->kind == Term::Literal)
      return type.isFloat() ? builder_.floating(type, term->literal)
                            : builder_.constant(type, static_cast<i64>(term->literal));
    if (term->kind != Term::Operation) {
      Value& slot = slots_[term->detail];
      slot = slot ? slot : term->kind == Term::Constant ? builder_.constant(type, anyBits(type)) : unknown(type);
      return slot;
    }
    Type operandType = isCast(term->op) || term->op == Op::Compare ? anyType() : type;
    operandType = term->op == Op::LegacyF16ToF32 ? Scalar::I32 : operandType;
    std::vector<Value> operands;
    for (const Term* operand = term + 1; operands.size() < term->arity; operand += operand->size)
      operands.push_back(build(operand, term->op == Op::Select && operands.empty() ? Scalar::Bool : operandType));
    const std::optional<u64> right = module_.constants.bitsOf(operands.back());
    isForbidden_ |= term->op >= Op::Shl && term->op <= Op::ShrS && right >= type.width();
    isForbidden_ |= term->op >= Op::DivU && term->op <= Op::RemS && right == 0U;
    const Type result = term->op == Op::Compare ? Scalar::Bool : term->op == Op::LegacyF16ToF32 ? Scalar::F32 : type;
    return builder_.append(term->op, result, isDxil(term->op) ? type.bits() : term->detail, operands);
  }

  /// Some are masked, for the rules that ask which bits may be set.
  Value unknown(Type type) {
    const Value argument = builder_.append(Op::Argument, type, body().size(), {});
    simplifier_.addUses(argument, random_() % 4);
    if (!type.isInteger() || random_() % 2 == 0)
      return argument;
    Value operands[] = {argument, builder_.constant(type, anyBits(type) | 1 << random_() % 4)};
    const Value masked = simplifier_.make(Op::And, type, 0, operands);
    return masked.isInst() ? masked : argument;
  }

  std::vector<Constant> run() {
    std::vector<Constant> values;
    for (const Inst& inst : body().insts) {
      std::vector<Constant> operands;
      for (const Value operand : body().operandsOf(inst))
        operands.push_back(operand.isInst() ? values[operand.index()] : module_.constants[operand]);
      const u64 bits =
          inst.op == Op::Argument ? anyBits(inst.type) : evaluate(inst.op, inst.type, inst.immediate, operands).value();
      values.push_back({bits, inst.type, false});
    }
    return values;
  }

  bool agree(const Constant& expected, const Constant& actual) const {
    if (!expected.type.isFloat() || expected.bits == actual.bits)
      return expected.bits == actual.bits;
    const double x = decodeFloat(expected.type, expected.bits), y = decodeFloat(actual.type, actual.bits);
    return std::isnan(x) ? std::isnan(y) || !rule_.isExact : !rule_.isExact && std::fabs(x - y) <= 0.01 * std::fabs(x);
  }

  const Rule& rule_;
  std::mt19937_64& random_;
  Module module_;
  Builder builder_;
  Simplifier simplifier_;
  std::array<Value, Rule::variableCount> slots_;
  Value original_, replacement_;
  /// The IR never holds a shift by the width or more, or a division by a constant zero.
  bool isForbidden_ = false;
};

TEST(Rules, EachAppliesAndKeepsTheValue) {
  std::mt19937_64 random(1);
  for (const Rule& rule : allRules()) {
    SCOPED_TRACE(testing::Message() << "rule " << &rule - allRules().data() << ", for " << nameOf(rule.terms[0].op));
    int applied = 0;
    for (int attempt = 0; attempt < 100'000 && applied < 25; ++attempt) {
      Instance instance(rule, random);
      if (!instance.rewrite())
        continue;
      ++applied;
      instance.check();
    }
    EXPECT_GT(applied, 0);
  }
}

} // namespace
} // namespace dxilc::opt
