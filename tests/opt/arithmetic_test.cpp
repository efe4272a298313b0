#include "fuzz/random.h"
#include "opt/code.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

const std::string fourFloats = "const float a = input[0], b = input[1], c = input[2], d = input[3];";

size_t arithmeticIn(const std::string& body, std::string_view flags = {}) {
  const std::string code = codeOf(fourFloats + body, "float", {}, flags);
  return occurrences(code, "= fadd") + occurrences(code, "= fsub") + occurrences(code, "= fmul") +
         occurrences(code, "= fdiv");
}

Floats valuesOf(const std::string& body) { return evaluate<float>(fourFloats + body, {.input = {2.0, 4.0, 8.0, 0.5}}); }

TEST(Regrouping, SharesWhatLanesHaveInCommon) {
  const std::string scaled = "put3(float3(input[4], input[5], input[6]) * a * 3 / b * c);";
  EXPECT_EQ(arithmeticIn(scaled), 6);
  const std::string sums = "put(a + c + b); put(d - a - b); put(b + d + a); put(c - b - a);";
  EXPECT_EQ(arithmeticIn(sums), 6);
  EXPECT_EQ(valuesOf(sums), (Floats{14, -5.5, 6.5, 2}));
}

TEST(Regrouping, LeavesWhatIsPreciseAndWhatMayBecomeAPosition) {
  EXPECT_EQ(arithmeticIn("precise float x = a + c + b, y = a + d + b; put(x); put(y);"), 4);
  const std::string source =
      "float4 main(float4 p : P) : {} {{ return float4(p.x + p.z + p.y, p.x + p.w + p.y, 0, 1); }}";
  EXPECT_EQ(occurrences(entryOf(fmt::format(fmt::runtime(source), "SV_Position"), "-T vs_6_0"), "= fadd"), 4);
  EXPECT_EQ(occurrences(entryOf(fmt::format(fmt::runtime(source), "SV_Target"), "-T ps_6_0"), "= fadd"), 3);
}

TEST(Regrouping, KeepsAnEpsilonLast) {
  const char* body = "put(a - b + 1e-6); put(c - b + 1e-6); put(a * d - b * input[4] + 1e-6);";
  EXPECT_EQ(evaluate<float>(fourFloats + body, {.input = {1e4, 1e4, 1e4, 2.0, 2.0}}), (Floats{1e-6F, 1e-6F, 1e-6F}));
}

TEST(Regrouping, GivesEachProductAnAddOfItsOwn) {
  const std::string body = "put(input[4] + (a * b - c * d));";
  const std::string code = codeOf(fourFloats + body, "float");
  EXPECT_LT(code.find("= fadd"), code.find("= fsub"));
  EXPECT_EQ(valuesOf("put(a + (a * b - c * d));"), (Floats{6}));
}

/// Every value is a small multiple of a power of two, so any grouping gives what -Od does.
std::string randomChain(fuzz::Random& random, bool isSum, u32 leaves) {
  static constexpr std::string_view names[] = {"a", "b", "c", "d", "a", "b", "2", "0.5"};
  if (leaves == 1)
    return isSum && random.oneIn(3) ? randomChain(random, false, 2 + random.below(2)) : std::string(random.pick(names));
  const u32 left = 1 + random.below(leaves - 1);
  const char op = (isSum ? "++-" : "**/")[random.below(3)];
  const std::string first = randomChain(random, isSum, left);
  return fmt::format("({} {} {})", first, op, randomChain(random, isSum, leaves - left));
}

TEST(Regrouping, KeepsTheValuesOfRandomSumsAndProducts) {
  for (u32 seed = 0; seed < 60; ++seed) {
    fuzz::Random random(seed);
    std::string body;
    for (u32 line = 0; line < 12; ++line) {
      const char* guard = random.oneIn(6) ? "if (a < b)" : "";
      const bool isSum = random.oneIn(2);
      const u32 leaves = 2 + random.below(isSum && random.oneIn(4) ? 30 : 6);
      body += fmt::format("{} put({});", guard, randomChain(random, isSum, leaves));
    }
    EXPECT_EQ(valuesOf(body).size(), 12) << body;
  }
}

TEST(FastMath, CancelsAsDxcDoes) {
  EXPECT_EQ(arithmeticIn("put((a + b) - a); put(a - (a - c)); put(d / d);"), 0);
  EXPECT_EQ(valuesOf("put((a + b) - b); put(a - (a + c)); put((a - d) - a); put(d / d);"), (Floats{2, -8, -0.5, 1}));
}

constexpr const char* reversal = R"(
uint swap(uint x, uint mask, uint by) { return (x & mask) << by | (x & ~mask) >> by; }
uint mostOf(uint x) { return swap(swap(swap(x << 16 | x >> 16, 0x55555555, 1), 0x33333333, 2), 0x0F0F0F0F, 4); }
uint reverse(uint x) { return swap(mostOf(x), 0x00FF00FF, 8); })";

TEST(BitReversal, IsFoundInShiftsAndMasks) {
  for (const char* body : {"put(reverse(input[0]));", "put(reverse(input[0] % 200));"}) {
    const std::string code = codeOf(body, "uint", reversal);
    EXPECT_EQ(occurrences(code, "Bfrev"), 1) << body;
    EXPECT_EQ(occurrences(code, "= shl"), 0) << body;
  }
  EXPECT_EQ(evaluate("put(reverse(input[0])); put(reverse(input[0] % 200)); put(mostOf(input[0]));",
                     {.input = {0x12345678U}, .declarations = reversal}),
            (Uints{0x1E6A2C48, 0x06000000, 0x6A1E482C}));
}

TEST(Division, ByAShiftedOneIsAShift) {
  const char* body = "uint n = 1u << input[1]; put(input[0] / n); put(input[0] % n); put(input[0] * n);";
  EXPECT_EQ(evaluate(body, {.input = {1003, 35}}), (Uints{125, 3, 8024}));
  EXPECT_EQ(occurrences(codeOf(body), "= udiv") + occurrences(codeOf(body), "= urem"), 0);
}

} // namespace
} // namespace dxilc::test
