// A built-in gives one value, whether its arguments are known at compile time or not.

#include "base/format.h"
#include "support/hlsl.h"

#include <cmath>
#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

constexpr float edgeValues[] = {0.0F, -0.0F, 1, -1, 0.1F, 3, -2.5F, 0.5F};

/// The results of a call with each pair of edge values as `a` and `b`. `spelling` writes an argument, given its place
/// among them and its value.
Floats resultsOf(std::string_view call, std::string_view spelling) {
  std::string body;
  for (size_t a = 0; a < std::size(edgeValues); ++a)
    for (size_t b = 0; b < std::size(edgeValues); ++b) {
      const auto spell = [&](size_t at) { return fmt::format(fmt::runtime(spelling), at, edgeValues[at]); };
      body += "put(" + fmt::format(fmt::runtime(call), fmt::arg("a", spell(a)), fmt::arg("b", spell(b))) + ");\n";
    }
  const std::string source = shaderAround(body, "float", "float same(float x) { return x; }");
  const RunOptions options{.input = {std::begin(edgeValues), std::end(edgeValues)}};
  Floats results;
  for (const u32 word : runContainer(compile(source, "-Gis"), options, call))
    results.push_back(std::bit_cast<float>(word));
  return results;
}

TEST(Folding, GivesWhatTheRunTimeFunctionDoes) {
  for (const std::string_view call : {"atan2({a}, {b})", "pow({a}, {b})", "fmod({a}, {b})", "log({a}) + exp({b})",
                                      "log10({a})", "ldexp({a}, {b})", "step({a}, {b})", "rsqrt({a})",
                                      "frac({a}) + round({b})", "smoothstep({a}, {b}, 0.75)", "lit({b}, {a}, {b}).z"}) {
    const Floats expected = resultsOf(call, "input[{0}]");
    for (const std::string_view spelling : {"same({1:#})", "({1:#}f)", "({1:#})"}) {
      const Floats folded = resultsOf(call, spelling);
      for (size_t at = 0; at < expected.size(); ++at) {
        const float got = folded[at], wanted = expected[at];
        const bool mayBeDefined = call.starts_with("pow") && spelling[0] == '(';
        EXPECT_TRUE(std::isnan(wanted) ? std::isnan(got) || mayBeDefined
                                       : got == wanted || std::abs(got - wanted) < 1e-4F * (1 + std::abs(wanted)))
            << call << " of " << spelling << ", pair " << at << ": " << got << ", not " << wanted;
      }
    }
  }
}

TEST(Folding, OrdersTheTwoZeros) {
  for (const std::string_view spelling : {"input[{0}]", "same({1:#})", "({1:#})"}) {
    // The first two edge values are 0 and -0.
    for (const size_t pair : {size_t{1}, std::size(edgeValues)}) {
      EXPECT_TRUE(std::signbit(resultsOf("min({a}, {b})", spelling)[pair])) << spelling;
      EXPECT_FALSE(std::signbit(resultsOf("max({a}, {b})", spelling)[pair])) << spelling;
    }
  }
}

TEST(Folding, GivesAPowerOfWrittenConstantsItsValueFromMathematics) {
  EXPECT_EQ(evaluate<float>("put(pow(-2, 3)); put(pow(0.0f, 0.0f));"), (Floats{-8, 1}));
}

} // namespace
} // namespace dxilc::test
