// Checks that bounds hold every value that the IR's arithmetic can give, on seeded operands near the edges.

#include "ir/evaluate.h"
#include "opt/bounds.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

namespace dxilc::opt {
namespace {

using namespace ir;

/// A value, and bounds that hold it and a few others.
struct Sample {
  Constant value;
  Bounds bounds;
};

Sample anySample(Type type, std::mt19937_64& random) {
  const u64 base = u64{1} << random() % type.width();
  const auto nearby = [&] {
    const u64 choices[] = {random() % 5, 0 - random() % 3,     base, base + random() % 5 - 2,
                           random(),     base * (random() % 8)};
    return choices[random() % std::size(choices)] & lowBits(type.width());
  };
  const u64 bits = nearby();
  Bounds bounds = Bounds::exactly(bits);
  for (u64 others = random() % 3; others > 0; --others)
    bounds = eitherOf(bounds, Bounds::exactly(nearby()));
  return {{bits, type, false}, bounds};
}

bool holds(const Bounds& bounds, u64 bits) {
  return bounds.lowest <= bits && bits <= bounds.highest && (bits & ~bounds.possibleBits) == 0;
}

template <class Check> void forSamplePairs(Check check) {
  std::mt19937_64 random(1);
  for (const Type type : {Scalar::I16, Scalar::I32, Scalar::I64})
    for (int trial = 0; trial < 5'000 && !testing::Test::HasFailure(); ++trial) {
      const Sample a = anySample(type, random), b = anySample(type, random);
      SCOPED_TRACE(testing::Message() << a.value.bits << " and " << b.value.bits << " of " << type.width() << " bits");
      check(type, a, b);
    }
}

TEST(Bounds, HoldEveryResult) {
  forSamplePairs([](Type type, const Sample& a, const Sample& b) {
    const Constant operands[] = {a.value, b.value};
    for (const Op op : {Op::Add, Op::Sub, Op::Mul, Op::DivU, Op::RemU, Op::Shl, Op::ShrU, Op::ShrS, Op::And, Op::Or,
                        Op::Xor, Op::UMax, Op::UMin, Op::IMax, Op::IMin})
      EXPECT_TRUE(holds(boundsOfResult(op, type.width(), a.bounds, b.bounds), evaluate(op, type, 0, operands).value()))
          << nameOf(op);
    EXPECT_TRUE(holds(boundsOfResult(Op::Trunc, 16, a.bounds, a.bounds), a.value.bits & 0xFFFF));
  });
}

TEST(Bounds, AgreeWithEveryComparison) {
  int settled = 0;
  forSamplePairs([&](Type type, const Sample& a, const Sample& b) {
    const Constant operands[] = {a.value, b.value};
    for (u32 code = static_cast<u32>(Predicate::Eq); code <= static_cast<u32>(Predicate::SLe); ++code) {
      const auto predicate = static_cast<Predicate>(code);
      const bool outcome = evaluate(Op::Compare, Scalar::Bool, code, operands) == 1U;
      const std::optional<bool> foreseen = compareBounds(predicate, type.width(), a.bounds, b.bounds);
      settled += foreseen.has_value();
      EXPECT_EQ(foreseen.value_or(outcome), outcome) << code;
      EXPECT_TRUE(
          holds(narrowed(outcome ? predicate : negated(predicate), type.width(), a.bounds, b.bounds), a.value.bits))
          << code;
    }
  });
  EXPECT_GT(settled, 10'000);
}

} // namespace
} // namespace dxilc::opt
