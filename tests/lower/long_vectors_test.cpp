#include "lower/snippet.h"

namespace dxilc::test {
namespace {

constexpr std::string_view model = "-T cs_6_9";
constexpr std::string_view declarations = R"(
  typedef vector<int, 6> Six;
  typedef vector<float, 6> Reals;
  ByteAddressBuffer In : register(t0);
  void putSix(Six v) { for (int i = 0; i < 6; ++i) put(v[i]); }
  void bump(inout Six v, int at) { v[at] += 10; })";

/// `v` starts as 0, 1, 2, 3, 4, 5.
void expectLanes(std::string_view body, const Ints& expected) {
  SCOPED_TRACE(body);
  expectOutput(declarations, "Six v = In.Load<Six>(0); " + std::string(body), expected, model);
}

TEST(LongVectors, Operators) {
  expectLanes("putSix(-(v * v + 1) / 2 << 33);", {0, -2, -4, -10, -16, -26});
  expectLanes("v += 0.5f + v; ++v; putSix(~v);", {-2, -4, -6, -8, -10, -12});
  expectLanes("vector<bool, 6> b = v > 2; b = !b; putSix(select(b, v, 9)); put(any(b)); put(all(v));",
              {0, 1, 2, 9, 9, 9, 1, 0});
  expectLanes("putSix(N(1) ? v : -v); putSix(v % Six(1, 2, 2, 2, 3, 3));", {0, 1, 2, 3, 4, 5, 0, 1, 0, 1, 1, 2});
  expectLanes("Six k = 2; k = k * k; [unroll] for (int i = 0; i < k[1]; ++i) put(i);", {0, 1, 2, 3});
}

TEST(LongVectors, Builtins) {
  expectLanes("putSix(clamp(abs(v - 3), 1, 2)); putSix(sign(v - 3));", {2, 2, 1, 1, 1, 2, -1, -1, -1, 0, 1, 1});
  expectLanes("putSix(firstbithigh(v)); putSix(countbits(v));", {-1, 0, 1, 1, 2, 2, 0, 1, 1, 2, 1, 2});
  expectLanes("Reals r = v; put(dot(r, r)); putSix(floor(lerp(r, 8, 0.5))); put(asint(r)[1] >> 23);",
              {55, 4, 4, 5, 5, 6, 6, 127});
  expectLanes("putSix(WaveActiveSum(v) + WavePrefixSum(v));", {0, 1, 2, 3, 4, 5});
}

TEST(LongVectors, Variables) {
  expectLanes("Six sum = 0; for (int i = 0; i < N(3); ++i) sum += v; putSix(sum);", {0, 3, 6, 9, 12, 15});
  expectLanes("v[1] = 7; v[N(4)] = 8; putSix(v * 2);", {0, 14, 4, 6, 16, 10});
  expectLanes("bump(v, N(2)); putSix(v);", {0, 1, 12, 3, 4, 5});
  expectLanes("Out.Store(0, v > 3);", {0, 0, 0, 0, 1, 1});
}

TEST(LongVectors, StayWhole) {
  const std::string listing = listingOf(snippet(declarations, R"(
    vector<float, 256> sum = 0;
    for (int i = 0; i < N(9); ++i) sum += tanh(In.Load<vector<float, 256> >(1024 * i));
    Out.Store(0, sum);)"),
                                        model);
  EXPECT_NE(listing.find("phi <256 x float>"), std::string::npos);
  EXPECT_EQ(listing.find("extractelement"), std::string::npos);
}

} // namespace
} // namespace dxilc::test
