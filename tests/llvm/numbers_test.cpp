#include "shader.h"

#include <cmath>
#include <limits>

namespace dxilc::test {
namespace {

using Wide = __uint128_t;
using SignedWide = __int128_t;

struct Operands {
  Wide x, y;
  u32 width;

  Wide mask() const { return ~Wide{0} >> (128 - width); }
  SignedWide withSign(Wide bits) const { return static_cast<SignedWide>(bits << (128 - width)) >> (128 - width); }
  SignedWide sx() const { return withSign(x); }
  SignedWide sy() const { return withSign(y); }
  u32 count() const { return static_cast<u32>(y % width); }
  bool bit(u32 position) const { return (x >> position & 1) != 0; }

  /// The low bits of a signed result, or the limit that it has passed.
  Wide saturated(Wide wrapped, bool rises) const {
    const bool overflows = rises ? withSign(wrapped) < sx() : withSign(wrapped) > sx();
    return !overflows ? wrapped : (mask() >> 1) + !rises;
  }

  template <class Step> Wide foldBits(Step step) const {
    Wide result = 0;
    for (u32 i = 0; i < width; ++i)
      result = step(result, i);
    return result;
  }
};

struct IntegerCase {
  /// T is the type, and `%count` is `%y` modulo the width.
  std::string_view code;
  Wide (*expected)(const Operands&);
};

#define GIVES(expression) [](const Operands& o) -> Wide { return expression; }

const IntegerCase integerCases[] = {
    {"add T %x, %y", GIVES(o.x + o.y)},
    {"sub T %x, %y", GIVES(o.x - o.y)},
    {"mul T %x, %y", GIVES(o.x* o.y)},
    {"xor T %x, %y", GIVES(o.x ^ o.y)},
    {"udiv T %x, %y", GIVES(o.x / o.y)},
    {"urem T %x, %y", GIVES(o.x % o.y)},
    {"sdiv T %x, %y", GIVES(o.sx() / o.sy())},
    {"srem T %x, %y", GIVES(o.sx() % o.sy())},
    {"shl T %x, %count", GIVES(o.x << o.count())},
    {"lshr T %x, %count", GIVES(o.x >> o.count())},
    {"ashr T %x, %count", GIVES(o.sx() >> o.count())},
    {"ashr T %x, 3", GIVES(o.sx() >> 3)},
    {"call T @llvm.smin(T %x, T %y)", GIVES(std::min(o.sx(), o.sy()))},
    {"call T @llvm.umax(T %x, T %y)", GIVES(std::max(o.x, o.y))},
    {"call T @llvm.abs(T %x, i1 false)", GIVES(o.sx() < 0 ? -o.x : o.x)},
    {"call T @llvm.scmp(T %x, T %y)", GIVES((o.sx() > o.sy()) - (o.sx() < o.sy()))},
    {"call T @llvm.fshl(T %x, T %y, T %y)", GIVES(o.x << o.count() | o.y >> 1 >> (o.width - 1 - o.count()))},
    {"call T @llvm.fshr(T %x, T %y, T 3)", GIVES(o.y >> 3 | o.x << (o.width - 3))},
    {"call T @llvm.uadd.sat(T %x, T %y)", GIVES(o.y > o.mask() - o.x ? o.mask() : o.x + o.y)},
    {"call T @llvm.usub.sat(T %x, T %y)", GIVES(o.x < o.y ? 0 : o.x - o.y)},
    {"call T @llvm.sadd.sat(T %x, T %y)", GIVES(o.saturated(o.x + o.y, o.sy() >= 0))},
    {"call T @llvm.ssub.sat(T %x, T %y)", GIVES(o.saturated(o.x - o.y, o.sy() < 0))},
    {"call T @llvm.ctpop(T %x)", GIVES(o.foldBits([&](Wide sum, u32 i) { return sum + o.bit(i); }))},
    {"call T @llvm.ctlz(T %x, i1 false)", GIVES(o.foldBits([&](Wide run, u32 i) { return o.bit(i) ? 0 : run + 1; }))},
    {"call T @llvm.cttz(T %x, i1 false)",
     GIVES(o.foldBits([&](Wide run, u32 i) { return run + (run == i && !o.bit(i)); }))},
    {"call T @llvm.bitreverse(T %x)", GIVES(o.foldBits([&](Wide bits, u32 i) { return bits << 1 | o.bit(i); }))},
    {"sext i1 %overflows to T", GIVES(o.x > o.mask() / o.y ? o.mask() : 0)},
};

std::string withType(std::string_view code, u32 width) {
  std::string text;
  for (const char letter : code)
    text += letter == 'T' ? fmt::format("i{}", width) : std::string(1, letter);
  return text;
}

class IntegersOfWidth : public testing::TestWithParam<u32> {};

TEST_P(IntegersOfWidth, ComputeAsTheHostDoes) {
  const u32 width = GetParam();
  std::string body = withType(fmt::format(R"(
    %x = load T, ptr %in
    %y.place = getelementptr i8, ptr %in, i32 16
    %y = load T, ptr %y.place
    %count = urem T %y, {}
    %product = call {{T, i1}} @llvm.umul.with.overflow(T %x, T %y)
    %overflows = extractvalue {{T, i1}} %product, 1)",
                                          width),
                              width);
  for (size_t i = 0; i < std::size(integerCases); ++i)
    body += withType(fmt::format(R"(
      %r{0} = {1}
      %whole{0} = zext T %r{0} to i160
      %place{0} = getelementptr [5 x i32], ptr %out, i32 {0}
      store i160 %whole{0}, ptr %place{0})",
                                 i, integerCases[i].code),
                     width);

  const Wide mixed = Wide{0x9e3779b97f4a7c15} << 64 | 0xf39cc0605cedc834, top = Wide{1} << (width - 1);
  for (const auto& [x, y] :
       {std::pair<Wide, Wide>{0, 1}, {mixed, 7}, {~mixed, mixed | 1}, {top, top - 1}, {top - 1, -3}, {6, 2}}) {
    Operands operands{0, 0, width};
    operands = {x & operands.mask(), y & operands.mask(), width};
    RunOptions options;
    for (u32 word = 0; word < 8; ++word)
      options.input.emplace_back(static_cast<u32>((word < 4 ? operands.x : operands.y) >> word % 4 * 32));
    const Uints words = runIr(body, options);
    ASSERT_EQ(words.size(), std::size(integerCases) * 5);
    for (size_t i = 0; i < std::size(integerCases); ++i)
      for (u32 word = 0; word < 4; ++word)
        EXPECT_EQ(words[i * 5 + word],
                  static_cast<u32>((integerCases[i].expected(operands) & operands.mask()) >> word * 32))
            << integerCases[i].code << ", word " << word;
  }
}

INSTANTIATE_TEST_SUITE_P(, IntegersOfWidth, testing::Values(5, 8, 16, 24, 32, 33, 64, 65, 128));

struct FloatCase {
  /// Gives a float from `%x` and `%y`.
  std::string_view code;
  float x, y, expected;
};

TEST(LlvmFloats, ExpandWithTheirEdgeCases) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN(), infinity = std::numeric_limits<float>::infinity();
  const FloatCase cases[] = {
      {"%r = fneg float %x", 0, 0, -0.0F},
      {"%r = frem float %x, %y", -7, 4, -3},
      {"%r = call float @llvm.copysign(float %x, float %y)", 2, -0.0F, -2},
      {"%r = call float @llvm.round(float %x)", -2.5, 0, -3},
      {"%r = call float @llvm.round(float %x)", 0.49999997F, 0, 0},
      {"%r = call float @llvm.minimum(float %x, float %y)", 0, -0.0F, -0.0F},
      {"%r = call float @llvm.maximum(float %x, float %y)", 1, nan, nan},
      {"%r = call float @llvm.maxnum(float %x, float %y)", 1, nan, 1},
      {"%r = call float @llvm.ldexp(float %x, i32 130)", 0x1p-10F, 0, 0x1p120F},
      {"%r = call float @llvm.powi(float %x, i32 -3)", -2, 0, -0.125F},
      {"%n = fptosi float %y to i32\n %r = call float @llvm.powi(float %x, i32 %n)", -2, 5, -32},
      {"%n = call i8 @llvm.fptosi.sat(float %x)\n %r = sitofp i8 %n to float", -300, 0, -128},
      {"%n = call i8 @llvm.fptoui.sat(float %x)\n %r = uitofp i8 %n to float", infinity, 0, 255},
      {"%n = call i32 @llvm.fptosi.sat(float %x)\n %r = sitofp i32 %n to float", nan, 0, 0},
      {"%n = call i1 @llvm.is.fpclass(float %x, i32 36)\n %r = uitofp i1 %n to float", -0.0F, 0, 1},
      {"%n = call i1 @llvm.is.fpclass(float %x, i32 36)\n %r = uitofp i1 %n to float", infinity, 0, 0},
      {"%v = load <2 x float>, ptr %in\n %r = call float @llvm.vector.reduce.fmul(float 3.0, <2 x float> %v)", 2, 5,
       30},
      // With no fast-math flags, the sum is rounded before the difference.
      {"%sum = fadd float %x, 0x4170000000000000\n %r = fsub float %sum, 0x4170000000000000", 0.25F, 0, 0},
  };
  for (const auto& [code, x, y, expected] : cases) {
    const Uints words = runIr(fmt::format("%x = bitcast i32 %a to float\n %y = bitcast i32 %b to float\n {}\n"
                                          "store float %r, ptr %out",
                                          code),
                              {.input = {x, y}});
    if (std::isnan(expected))
      EXPECT_TRUE(std::isnan(std::bit_cast<float>(words.at(0)))) << code;
    else
      EXPECT_EQ(words, Uints{std::bit_cast<u32>(expected)}) << code;
  }
}

TEST(LlvmFloats, SplitIntoAFractionAndAPower) {
  for (const double x : {1.0, -0.3, 1e300, -0.0, 0x1.8p-1060, std::numeric_limits<double>::infinity()}) {
    int power = 0;
    const u64 bits = std::bit_cast<u64>(x), fraction = std::bit_cast<u64>(std::frexp(x, &power));
    EXPECT_EQ(runIr(R"(
      %x = load double, ptr %in
      %both = call {double, i32} @llvm.frexp(double %x)
      store {double, i32} %both, ptr %out)",
                    {.input = {static_cast<u32>(bits), static_cast<u32>(bits >> 32)}}),
              (Uints{static_cast<u32>(fraction), static_cast<u32>(fraction >> 32),
                     std::isinf(x) ? 0 : static_cast<u32>(power)}))
        << x;
  }
  EXPECT_EQ(runIr(R"(
    %x = load <2 x float>, ptr %in
    %both = call {<2 x float>, <2 x i32>} @llvm.frexp(<2 x float> %x)
    store {<2 x float>, <2 x i32>} %both, ptr %out)",
                  {.input = {12.0F, -0.125F}}),
            (Uints{0x3f400000, 0xbf000000, 4, 0xfffffffe}));
}

TEST(LlvmMatrices, AreLoadedTransposedMultipliedAndStored) {
  // The columns are (3, 1) and (4, 5), with a word between them.
  EXPECT_EQ(runIr(R"(
    %stride = zext i32 %a to i64
    %m = call <4 x i32> @llvm.matrix.column.major.load(ptr %in, i64 %stride, i1 false, i32 2, i32 2)
    %turned = call <4 x i32> @llvm.matrix.transpose(<4 x i32> %m, i32 2, i32 2)
    %product = call <2 x i32> @llvm.matrix.multiply(<4 x i32> %turned, <2 x i32> <i32 10, i32 1>, i32 2, i32 2, i32 1)
    call void @llvm.matrix.column.major.store(<2 x i32> %product, ptr %out, i64 2, i1 false, i32 1, i32 2))",
                  {.input = {3, 1, 99, 4, 5}}),
            (Uints{31, 0, 45}));
}

TEST(LlvmVectors, HoldTheResultsOfGeps) {
  EXPECT_EQ(runIr(R"(
    %indices = load <2 x i32>, ptr %in
    %rows = getelementptr i32, ptr %in, <2 x i32> %indices
    %places = getelementptr {i32, i32}, <2 x ptr> %rows, i32 0, <2 x i32> splat (i32 1)
    %place = extractelement <2 x ptr> %places, i32 %a
    %word = load i32, ptr %place
    call void @put(i32 %word))",
                  {.input = {1, 2, 30, 40}}),
            Uints{40});
}

TEST(LlvmVectors, ChangeTheirLanes) {
  EXPECT_EQ(runIr(R"(
    %bytes = bitcast i32 %a to <4 x i8>
    %changed = insertelement <4 x i8> %bytes, i8 -1, i32 %b
    %turned = shufflevector <4 x i8> %changed, <4 x i8> splat (i8 9), <4 x i32> <i32 1, i32 2, i32 7, i32 0>
    %word = bitcast <4 x i8> %turned to i32
    call void @put(i32 %word)
    %large = icmp ugt <4 x i8> %changed, splat (i8 1)
    %mask = bitcast <4 x i1> %large to i4
    %mask.word = zext i4 %mask to i32
    call void @put(i32 %mask.word)
    %pair = load double, ptr %in
    %halves = bitcast double %pair to <4 x i16>
    %half = extractelement <4 x i16> %halves, i32 %b
    %half.word = sext i16 %half to i32
    call void @put(i32 %half.word)
    %swapped = call i32 @llvm.bswap(i32 %a)
    call void @put(i32 %swapped))",
                  {.input = {0x84030201U, 1}}),
            (Uints{0x010903ff, 0b1110, 0xffff8403, 0x01020384}));
}

TEST(LlvmVectors, MayBeConstantCasts) {
  EXPECT_EQ(runIr(R"(
    %byte = extractelement <8 x i8> bitcast (<2 x i32> <i32 1, i32 768> to <8 x i8>), i32 %a
    %word = zext i8 %byte to i32
    call void @put(i32 %word))",
                  {.input = {5, 0}}),
            Uints{3});
}

TEST(LlvmIntegers, NeedNoInt64ToMoveTwoWords) {
  const std::string_view body = R"(
    %pair = load i64, ptr %in
    %is.odd = trunc i32 %a to i1
    %chosen = select i1 %is.odd, i64 %pair, i64 -1
    %moved = lshr i64 %chosen, 28
    store i64 %moved, ptr %out)";
  EXPECT_EQ(runIr(body, {.input = {0x70000001, 0x12345678}}), (Uints{0x23456787, 1}));
  EXPECT_EQ(compileIr(moduleAround(body)).listing.find("64-Bit integer"), std::string::npos);
}

} // namespace
} // namespace dxilc::test
