#include "opt/code.h"

#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

TEST(Unrolling, FollowsBoundsThatOnlyUnrollingReveals) {
  const char* body = R"(
    uint counts[3];
    [unroll] for (uint i = 0; i < 3; ++i) counts[i] = i + 1;
    [unroll] for (uint j = 0; j < 3; ++j)
      [unroll] for (uint k = 0; k < counts[j]; ++k) put(input[k] * 10 + j);)";
  EXPECT_EQ(evaluate(body, {.input = {1, 2, 3}}), (Uints{10, 11, 21, 12, 22, 32}));
  EXPECT_EQ(occurrences(codeOf(body), " br "), 0);
}

TEST(Unrolling, StopsAtTheLargestOfAChoiceOfBounds) {
  const char* body = "int n = input[0] ? 3 : 1; [unroll] for (int i = 0; i < n; ++i) output[i] = 7 + i;";
  EXPECT_EQ(evaluate(body, {.input = {1}}), (Uints{7, 8, 9}));
  EXPECT_EQ(evaluate(body, {.input = {0}}), (Uints{7}));
}

TEST(Unrolling, StopsWhereALocalArrayEnds) {
  const char* body = R"(
    uint2 pairs[3] = {1, 1, 1, 1, 1, 1};
    [unroll] for (uint i = 0; i < input[0]; ++i) pairs[i] = i + 5;
    put(pairs[0].x); put(pairs[1].y); put(pairs[2].x);)";
  EXPECT_EQ(evaluate(body, {.input = {2}}), (Uints{5, 6, 1}));
  EXPECT_EQ(evaluate(body, {.input = {3}}), (Uints{5, 6, 7}));
}

TEST(Unrolling, GoesPastAThousandIterationsOnlyIfTheEndIsKnown) {
  EXPECT_EQ(evaluate("uint s = input[0]; [unroll] for (uint i = 0; i < 3000; ++i) s += i; put(s);", {.input = {1}}),
            (Uints{4498501}));
  EXPECT_NE(diagnosticsOf(shaderAround("uint n = input[0]; [unroll] for (uint i = 0; i < n; ++i) put(i);", "uint"))
                .find("error: could not unroll loop"),
            std::string::npos);
}

TEST(Unrolling, TakesSmallLoopsUnaskedAndRespectsTheLoopAttribute) {
  EXPECT_EQ(occurrences(codeOf("uint s = input[0]; for (uint i = 0; i < 4; ++i) s *= s; put(s);"), " phi "), 0);
  EXPECT_EQ(occurrences(codeOf("uint s = input[0]; [loop] for (uint i = 0; i < 4; ++i) s *= s; put(s);"), " phi "), 2);
  EXPECT_EQ(occurrences(codeOf("uint s = input[0]; for (uint i = 0; i < 400; ++i) s *= s; put(s);"), " phi "), 2);
}

TEST(Unrolling, MakesTexelOffsetsConstant) {
  const std::string code = codeOf("for (int i = -8; i < 8; ++i) output[i + 8] = image.Load(0, int2(i, 0));", "float",
                                  "Texture2D<float> image : register(t1);");
  EXPECT_EQ(occurrences(code, "@dx.op.textureLoad"), 16);
}

TEST(FastMath, MakesNoConstantThatOverflowsOrIsDenormal) {
  const auto resultOf = [](const char* expression, float x) {
    return evaluate<float>(std::string("float x = input[0], y = input[1]; put(") + expression + ");",
                           {.input = {x, x}})[0];
  };
  EXPECT_FLOAT_EQ(resultOf("x * 1e-20f * 1e-20f", 1e30F), 1e-10F);
  EXPECT_FLOAT_EQ(resultOf("1e-20f / x * 1e-20f", 1e-30F), 1e-10F);
  EXPECT_FLOAT_EQ(resultOf("(x * 1e-20f + 1) * 1e-20f", 1e30F), 1e-10F);
  EXPECT_FLOAT_EQ(resultOf("(x * 1e20f + y * 1e20f) * 1e20f", 1e-30F), 2e10F);
  EXPECT_FLOAT_EQ(resultOf("x + 3e38f + 3e38f", -3e38F), 3e38F);
  EXPECT_FLOAT_EQ(resultOf("3e38f - (-3e38f - x)", -3e38F), 3e38F);
  EXPECT_FLOAT_EQ(resultOf("x * 3e38f + x * 2e38f", 0.5F), 2.5e38F);
}

TEST(Selects, ReplaceCheapBranchesAndEarlyReturns) {
  const char* classify = "uint classify(uint x) { if (x < 5) return 1; if (x < 9) return x + 2; return 3; }";
  const char* body = "put(classify(input[0])); put(classify(input[1])); put(classify(input[2]));";
  EXPECT_EQ(evaluate(body, {.input = {4, 6, 20}, .declarations = classify}), (Uints{1, 8, 3}));
  EXPECT_EQ(occurrences(codeOf(body, "uint", classify), " br "), 0);
}

TEST(Selects, NeverRunWhatABranchGuards) {
  for (const char* guarded : {"x = input[x];", "x = WaveActiveSum(x);", "x = 100 / x;"})
    EXPECT_NE(occurrences(codeOf(std::string("uint x = input[0]; if (x > 3) ") + guarded + " put(x);"), " br "), 0)
        << guarded;
  EXPECT_NE(occurrences(codeOf("uint x = input[0]; [branch] if (x > 3) x += 1; put(x);"), " br "), 0);
}

TEST(Precise, KeepsFastRulesOffAllThatFeedsIt) {
  const char* body = "float big = input[0] + 16777216.0; precise float small = big - 16777216.0; put(small);";
  EXPECT_EQ(evaluate<float>(body, {.input = {0.5}}), (Floats{0}));
  EXPECT_EQ(occurrences(codeOf(body, "float"), " fast "), 0);
  EXPECT_EQ(occurrences(codeOf("put(input[0] * 0.0);", "float", {}, "-Gis"), "fmul"), 1);
  EXPECT_EQ(occurrences(codeOf("put(input[0] * 0.0);", "float"), "fmul"), 0);
}

TEST(Memory, ReusesAReadOnlyUntilSomethingMayWrite) {
  const char* shared = "groupshared uint cells[8];";
  const auto loads = [&](std::string_view body) { return occurrences(codeOf(body, "uint", shared), " load "); };
  EXPECT_EQ(loads("uint i = input[0]; cells[i] = 1; cells[i + 1] = 2; put(cells[i]);"), 0);
  EXPECT_EQ(loads("uint i = input[0]; cells[i] = 1; cells[input[1]] = 2; put(cells[i]);"), 1);
  EXPECT_EQ(loads("cells[0] = 1; GroupMemoryBarrierWithGroupSync(); put(cells[0]);"), 1);
  EXPECT_EQ(
      evaluate("output[0] = 1; uint a = output[0]; output[input[0]] = 5; output[1] = a + output[0];", {.input = {0}}),
      (Uints{5, 6}));
}

TEST(Memory, MakesATableOfALocalArrayOfConstants) {
  const char* body = "uint squares[4]; for (uint i = 0; i < 4; ++i) squares[i] = i * i; put(squares[input[0]]);";
  EXPECT_EQ(evaluate(body, {.input = {3}}), (Uints{9}));
  EXPECT_EQ(occurrences(codeOf(body), "alloca"), 0);
}

TEST(Memory, HoldsBooleansAsWords) {
  const char* body = "bool flags[3] = {input[0] > 1, false, true}; flags[input[1]] = true; put(flags[input[2]]); "
                     "put(flags[input[1]]);";
  EXPECT_EQ(evaluate(body, {.input = {0, 1, 0}}), (Uints{0, 1}));
  EXPECT_EQ(occurrences(codeOf(body), "x i1]"), 0);
}

TEST(DeadCode, TakesLoopsThatNothingObservesButNotSpinWaits) {
  const char* flags = "globallycoherent RWStructuredBuffer<uint> flags : register(u1);";
  EXPECT_EQ(occurrences(codeOf("uint s = 0; for (uint i = 0; i < input[0]; ++i) s += input[i]; put(1);"), " br "), 0);
  EXPECT_EQ(occurrences(codeOf("while (flags[0] == 0) {} put(1);", "uint", flags), "rawBufferLoad"), 1);
}

TEST(DeadCode, FollowsAConstantRoundNestedLoops) {
  const char* body = R"(
    bool failed = false;
    for (uint i = 0; i < input[0]; ++i)
      for (uint j = 0; j < input[1]; ++j) { output[j] = i; if (input[j] == i) failed = false; }
    if (failed) output[0] = WaveActiveSum(1u);)";
  EXPECT_EQ(occurrences(codeOf(body), "waveActiveOp"), 0);
}

} // namespace
} // namespace dxilc::test
