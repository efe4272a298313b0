#include "base/elementary.h"

#include <bit>
#include <cmath>
#include <gtest/gtest.h>
#include <limits>
#include <random>

namespace dxilc {
namespace {

using Limits = std::numeric_limits<double>;
using Long = long double;

struct Unary {
  const char* name;
  double (*ours)(double);
  Long (*reference)(Long);
};

constexpr Unary unaryFunctions[] = {
    {"exp", elementary::exp, expl},    {"exp2", elementary::exp2, exp2l},    {"log", elementary::log, logl},
    {"log2", elementary::log2, log2l}, {"log10", elementary::log10, log10l}, {"sinh", elementary::sinh, sinhl},
    {"cosh", elementary::cosh, coshl}, {"tanh", elementary::tanh, tanhl},    {"sin", elementary::sin, sinl},
    {"cos", elementary::cos, cosl},    {"tan", elementary::tan, tanl},       {"asin", elementary::asin, asinl},
    {"acos", elementary::acos, acosl}, {"atan", elementary::atan, atanl}};

/// Edges, and seeded numbers of every size, each with both signs.
std::vector<double> samples(int count) {
  std::vector<double> numbers = {0, 1, 2, 3, 0.5, 710, 745, 1024, M_PI, M_PI_2, 1 - 0x1p-53, 1 + 0x1p-52};
  numbers.insert(numbers.end(), {Limits::max(), Limits::min(), Limits::denorm_min(), Limits::infinity(), NAN});
  // No double is nearer to a multiple of a quarter turn.
  numbers.push_back(std::ldexp(6381956970095103.0, 797));
  std::mt19937_64 random(1);
  for (int i = 0; i < count; ++i) {
    const int exponent = static_cast<int>(random() % 48) - 100;
    numbers.push_back(i % 4 == 0 ? std::bit_cast<double>(random() >> 1) : std::ldexp(random(), exponent));
  }
  for (size_t i = 0, size = numbers.size(); i < size; ++i)
    numbers.push_back(-numbers[i]);
  return numbers;
}

/// The reference has only some more bits, so either neighbour will do when it is nearly halfway.
bool isNearest(double result, Long reference) {
  const auto nearest = static_cast<double>(reference);
  if (std::isnan(nearest))
    return std::isnan(result);
  if (result == nearest)
    return std::signbit(result) == std::signbit(nearest);
  const Long step = std::fabs(std::nextafter(nearest, result) - nearest);
  return std::fabs(result - reference) <= step * (std::isnormal(nearest) ? 0.505L : 1);
}

class Elementary : public testing::Test {
  void SetUp() override {
    if (std::numeric_limits<Long>::digits < 64)
      GTEST_SKIP() << "long double is too short to judge by";
  }
};

TEST_F(Elementary, RoundsFunctionsOfOneNumberToTheNearest) {
  for (const double x : samples(4000))
    for (const Unary& function : unaryFunctions)
      ASSERT_TRUE(isNearest(function.ours(x), function.reference(x))) << function.name << ' ' << std::hexfloat << x;
}

TEST_F(Elementary, RoundsFunctionsOfTwoNumbersToTheNearest) {
  const std::vector<double> numbers = samples(100);
  for (const double x : numbers)
    for (const double y : numbers) {
      ASSERT_TRUE(isNearest(elementary::pow(x, y), powl(x, y))) << std::hexfloat << x << ' ' << y;
      ASSERT_TRUE(isNearest(elementary::atan2(y, x), atan2l(y, x))) << std::hexfloat << x << ' ' << y;
    }
}

TEST_F(Elementary, IsExactWhereTheResultIsADouble) {
  for (int exponent = -1074; exponent < 1024; ++exponent) {
    ASSERT_EQ(elementary::exp2(exponent), std::ldexp(1, exponent));
    ASSERT_EQ(elementary::log2(std::ldexp(1, exponent)), exponent);
  }
  EXPECT_EQ(elementary::log10(1e22), 22);
  EXPECT_EQ(elementary::pow(-3, 33), -5559060566555523);
  EXPECT_EQ(elementary::pow(81, 0.25), 3);
}

} // namespace
} // namespace dxilc
