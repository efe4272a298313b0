#include "support/hlsl.h"

#include <algorithm>
#include <cmath>
#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

struct Computation {
  /// Statements that end in `show(...)`, or else the expressions to show.
  std::string source;
  Floats expected;
};

/// F, I and U make a float, int or uint value that is known only at run time, or else a constant.
constexpr const char* runTimeValues = R"(
  #define F(...) ((__VA_ARGS__) + input[0])
  #define I(...) ((__VA_ARGS__) + (int)input[0])
  #define U(...) ((__VA_ARGS__) + (uint)input[0])
)";
constexpr const char* constantValues = R"(
  #define F(...) ((__VA_ARGS__) + 0.0f)
  #define I(...) ((__VA_ARGS__) + (int)0)
  #define U(...) ((__VA_ARGS__) + 0u)
)";
constexpr const char* showMacro = R"(
  #define show(...) { float shown[] = {__VA_ARGS__}; for (uint i = 0; i < sizeof(shown) / 4; ++i) put(shown[i]); }
)";

void expectResults(std::initializer_list<Computation> computations, const std::string& flags = {}) {
  for (const auto& [source, expected] : computations) {
    const std::string body = source.find("show(") == std::string::npos ? "show(" + source + ")" : source;
    for (const std::string values : {runTimeValues, constantValues}) {
      SCOPED_TRACE(source + values);
      const Floats actual = evaluate<float>(body, {.input = {0}, .declarations = values + showMacro, .flags = flags});
      ASSERT_EQ(actual.size(), expected.size());
      for (size_t i = 0; i < expected.size(); ++i)
        EXPECT_NEAR(actual[i], expected[i], 2e-6 * std::max(1.0F, std::abs(expected[i]))) << "value " << i;
    }
  }
}

TEST(BuiltinValues, Arithmetic) {
  expectResults({
      {"abs(F(-1.5)), abs(I(-3)), abs(U(0x80000000u))", {1.5, 3, 2147483648.0}},
      {"min(I(-1), I(2)), min(U(0xffffffffu), U(2)), max(F(-1.5), 2), clamp(I(int3(-9, 1, 9)), -2, 3)",
       {-1, 2, 2, -2, 1, 3}},
      {"floor(F(-1.5)), ceil(F(-1.5)), trunc(F(-1.5)), round(F(float2(2.5, 3.5))), frac(F(-1.25))",
       {-2, -1, -1, 2, 4, 0.75}},
      {"sign(F(float3(-2, 0, 2))), sign(I(-7)), sign(U(0x80000000u)), sign(-1)", {-1, 0, 1, -1, 1, -1}},
      {"fmod(F(float4(7, -7, 7, -7)), float4(4, 4, -4, -4))", {3, -3, 3, -3}},
      {"exp(F(1)), log(F(100)), log10(F(1000)), log2(F(8)), exp2(F(3)), ldexp(F(3), 4)",
       {2.7182818, 4.6051702, 3, 3, 8, 48}},
      {"pow(F(2), F(10)), pow(F(-3), 2), rcp(F(4)), rsqrt(F(4)), sqrt(F(9))", {1024, 9, 0.25, 0.5, 3}},
      {"atan2(F(float4(1, 1, -1, -1)), F(float4(1, -1, -1, 0)))", {0.7853982, 2.3561945, -2.3561945, -1.5707963}},
      {"degrees(F(1)), radians(F(180))", {57.29578, 3.1415927}},
      {"lerp(F(2), 6, 0.25), smoothstep(2, 6, F(float3(0, 3, 9))), step(1, F(float3(0, 1, 2))), saturate(F(3))",
       {3, 0, 0.15625, 1, 0, 1, 1, 1}},
      {"mad(F(2), 3, 4), mad(I(-2), 3, 4), fma((double)F(2), 3.0L, 4.0L)", {10, -2, 10}},
      {"float whole; float part = modf(F(-2.25), whole); show(part, whole)", {-0.25, -2}},
      {"float2 e; float2 m = frexp(F(float2(12, 0)), e); show(m, e)", {0.75, 0, 4, 0}},
      {"float s; int c; sincos(F(0), s, c); show(s, c)", {0, 1}},
      {"float4 x = asfloat(U(uint4(0x7fc00000, 0x7f800000, 1, 0x3f800000))); show(isnan(x), isinf(x), isfinite(x))",
       {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1}},
      {"all(F(float2(1, 0))), any(F(float2(1, 0))), all(I(int2x2(1, 2, 3, 4))), any(I(0))", {0, 1, 1, 0}},
      {"bool2 a = I(int2(1, 0)); show(and(a, true), or(a, false), select(a, 5, float2(6, 7)))", {1, 0, 1, 0, 5, 7}},
  });
  expectResults({{"pow(F(-2), 3), pow(F(-2), -1), pow(F(-2), 0)", {-8, -0.5, 1}}}, "-HV 2016");
}

TEST(BuiltinValues, HalvesAreClassifiedInEveryModel) {
  const Computation classes{"half4 x = asfloat16(uint16_t4(U(uint4(0xfe00, 0xfc00, 1, 0x3c00))));"
                            "show(isnan(x), isinf(x), isfinite(x), isnormal(x))",
                            {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1}};
  expectResults({{"isinf((min16float2)asfloat(U(uint2(0x7f800000, 0))))", {1, 0}}});
  expectResults({classes}, "-enable-16bit-types");
  expectResults({classes}, "-enable-16bit-types -T cs_6_9");
}

TEST(BuiltinValues, VectorsAndMatrices) {
  expectResults({
      {"dot(F(float3(1, 2, 3)), float3(4, 5, 6)), dot(I(int2(-1, 2)), 3), dot(double2(F(1), 2), double2(3, 4))",
       {32, 3, 11}},
      {"length(F(float2(3, 4))), length(F(-2)), distance(F(float2(4, 6)), float2(1, 2)), normalize(F(float2(3, 4)))",
       {5, 2, 5, 0.6, 0.8}},
      {"cross(F(float3(1, 2, 3)), float3(4, 5, 6))", {-3, 6, -3}},
      {"reflect(F(float2(1, -1)), float2(0, 1)), faceforward(F(float2(0, 1)), float2(0, 1), float2(0, 1))",
       {1, 1, 0, -1}},
      {"refract(F(float2(0.6, -0.8)), float2(0, 1), 4.0 / 3), refract(F(float2(0.6, -0.8)), float2(0, 1), 2)",
       {0.8, -0.6, 0, 0}},
      {"lit(F(0.5), 0.5, 3), lit(F(-1), 0.5, 3), dst(F(float4(2, 3, 4, 5)), float4(6, 7, 8, 9))",
       {1, 0.5, 0.125, 1, 1, 0, 0, 1, 1, 21, 4, 9}},
      {"float2x3 m = F(float2x3(1, 2, 3, 4, 5, 6));"
       "show(transpose(m), mul(m, float3(1, 0, 2)), mul(float2(1, 2), m), mul(m, transpose(m)), mul(2, m)[1])",
       {1, 4, 2, 5, 3, 6, 7, 16, 9, 12, 15, 14, 32, 32, 77, 8, 10, 12}},
      {"determinant(F(float2x2(1, 2, 3, 4))), determinant(F(float3x3(2, 0, 1, 1, 3, 2, 1, 1, 4))),"
       "determinant(F(float4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0)))",
       {-2, 18, 30}},
  });
}

TEST(BuiltinValues, Bits) {
  expectResults({
      {"countbits(U(0xf1)), countbits((uint64_t)U(3) << 31), reversebits(U(0x40000000))", {5, 2, 2}},
      {"firstbithigh(U(0x90)), firstbithigh(I(-0x90)), (int)firstbithigh(U(0)), firstbithigh((uint64_t)U(1) << 40)",
       {7, 7, -1, 40}},
      {"firstbitlow(U(0x90)), (int)firstbitlow(U(0))", {4, -1}},
      {"asfloat(U(0x40400000)), asuint(F(2)) >> 24, asint(U(0xffffffffu)), asfloat(0x3f800000)", {3, 0x40, -1, 1}},
      {"uint low, high; asuint(asdouble(U(5), U(0x40080000)), low, high); show(low, high >> 16)", {5, 0x4008}},
      {"f32tof16(F(1.5)), f16tof32(U(0xc000))", {0x3e00, -2}},
      {"AddUint64(U(uint4(0xffffffff, 1, 2, 3)), uint4(2, 4, 5, 6))", {1, 6, 7, 9}},
      {"D3DCOLORtoUBYTE4(F(float4(0, 0.5, 1, 0.25)))", {255, 127, 0, 63}},
      {"msad4(U(0x04030201), U(uint2(0x04030201, 0x08070605)), uint4(0, 10, 20, 30))", {0, 14, 28, 42}},
      {"dot4add_i8packed(U(0x010203ff), 0x01010102, 10), dot4add_u8packed(U(0x010203ff), 0x01010102, 10)", {14, 526}},
      {"int4 v = I(int4(-300, -1, 2, 300));"
       "show(unpack_s8s32(pack_clamp_s8(v)), unpack_u8u32(pack_clamp_u8(v)), unpack_u8u32(pack_u8(v)))",
       {-128, -1, 2, 127, 0, 0, 2, 255, 212, 255, 2, 44}},
  });
  expectResults({{"dot2add(half2(F(1), 2), half2(3, 4), 0.5)", {11.5}}}, "-enable-16bit-types");
}

TEST(BuiltinValues, ArgumentsRunFromRightToLeft) {
  EXPECT_EQ(evaluate<int>("int i = input[0]; put(mad(i++, i++, i++)); put(i);", {.input = {2}}), (Ints{14, 5}));
  EXPECT_EQ(evaluate<int>("int i = input[0]; InterlockedAdd(output[i++], i++); output[0] = i;", {.input = {1}}),
            (Ints{3, 0, 1}));
}

TEST(BuiltinValues, Atomics) {
  const char* operations = R"(
    int old;
    InterlockedExchange(TARGET, 6, old);
    InterlockedAdd(TARGET, -8, old); put(old);
    InterlockedMin(TARGET, 3); InterlockedMax(TARGET, -5, old); put(old);
    InterlockedAnd(TARGET, 0xff); InterlockedOr(TARGET, 0x100); InterlockedXor(TARGET, 3, old); put(old);
    InterlockedCompareStore(TARGET, 0, 1);
    InterlockedCompareExchange(TARGET, 0x1fd, 0, old); put(old); put(TARGET);
  )";
  for (const std::string target : {"narrow", "wide[input[0]]", "output[4]"})
    EXPECT_EQ(evaluate<int>(operations, {.input = {1},
                                         .declarations = "groupshared int narrow; groupshared int64_t wide[2];\n"
                                                         "#define TARGET " +
                                                         target}),
              (Ints{6, -2, 0x1fe, 0x1fd, 0}))
        << target;

  EXPECT_EQ(evaluate<float>("float old; shared_ = 1.5; InterlockedExchange(shared_, 2.5, old); put(old);"
                            "InterlockedCompareExchangeFloatBitwise(shared_, 2.5, 3.5, old); put(old); put(shared_);",
                            {.declarations = "groupshared float shared_;"}),
            (Floats{1.5, 2.5, 3.5}));
}

TEST(BuiltinValues, ByteAddressBuffers) {
  const char* source = R"(
    ByteAddressBuffer input : register(t0);
    RWByteAddressBuffer output : register(u0);
    struct Pair { int a; float b; };
    [numthreads(1, 1, 1)] void main() {
      uint size, old;
      input.GetDimensions(size);
      output.Store(0, size);
      output.Store2(4, input.Load2(4).yx);
      output.Store(12, input.Load<Pair>(0).a);
      output.Store2(16, 5);
      output.InterlockedMin(16, -1, old);  // The value's sign decides.
      output.InterlockedMin(20, 0xffffffff);
      output.Store(24, old);
    })";
  EXPECT_EQ(run<int>(source, {.input = {7, 8, 9}}), (Ints{12, 9, 8, 7, -1, 5, 5}));
}

/// What the last of four lanes gets, when the lanes hold 3, -1, 4 and 3.
Ints inLastLane(const std::string& expression, const std::string& flags = {}) {
  return run<int>("StructuredBuffer<int> input : register(t0); RWStructuredBuffer<int> output : register(u0);"
                  "[numthreads(4, 1, 1)] void main(uint lane : SV_GroupIndex) {"
                  "  int x = input[lane]; int shown[] = {" +
                      expression +
                      "}; if (lane == 3) for (uint i = 0; i < sizeof(shown) / 4; ++i) output[i] = shown[i]; }",
                  {.input = {3, -1, 4, 3}, .flags = flags, .waveSize = 4});
}

TEST(BuiltinValues, WavesAndQuads) {
  EXPECT_EQ(inLastLane("WaveActiveSum(x), WaveActiveProduct(x), WaveActiveMin(x), WaveActiveMin((uint)x)"),
            (Ints{9, -36, -1, 3}));
  EXPECT_EQ(inLastLane("WavePrefixSum(int2(x, 1)), WavePrefixCountBits(x > 0), WaveActiveCountBits(x > 0)"),
            (Ints{6, 3, 2, 3}));
  EXPECT_EQ(inLastLane("WaveActiveBallot(x > 0).x, WaveActiveAllEqual(int2(x, 1)), WaveActiveBitXor((uint)x)"),
            (Ints{13, 0, 1, -5}));
  EXPECT_EQ(inLastLane("WaveReadLaneAt(x, 2), WaveReadLaneFirst(lane), WaveIsFirstLane(), WaveGetLaneIndex()"),
            (Ints{4, 0, 0, 3}));
  EXPECT_EQ(inLastLane("WaveMatch(x).x, WaveMatch(int2(x, lane)).x, WaveMultiPrefixSum(x, WaveMatch(x))"),
            (Ints{9, 8, 3}));
  EXPECT_EQ(inLastLane("QuadReadAcrossX(x), QuadReadAcrossY(x), QuadReadAcrossDiagonal(lane), ddx_fine((float)x)"),
            (Ints{4, -1, 0, -1}));
  for (const char* model : {"-T cs_6_6", "-T cs_6_7"})
    EXPECT_EQ(inLastLane("QuadAny(x < 0), QuadAll(x > 0), QuadAny(x > 4), QuadAll(x < 5)", model), (Ints{1, 0, 0, 1}));
}

} // namespace
} // namespace dxilc::test
