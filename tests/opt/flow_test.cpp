#include "opt/code.h"

#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

std::string groupOf(std::string_view body) {
  return "RWStructuredBuffer<uint> output; [numthreads(4, 1, 1)] void main(uint t : SV_GroupIndex) {" +
         std::string(body) + "}";
}

TEST(Bounds, SettleWhatBranchesAndCountersImply) {
  const char* guarded = "uint x = input[0]; if (x >= 8) return; put(x & 7); if (x > 20) put(WaveActiveSum(x));";
  EXPECT_EQ(evaluate(guarded, {.input = {5}}), (Uints{5}));
  EXPECT_EQ(occurrences(codeOf(guarded), " and ") + occurrences(codeOf(guarded), "waveActiveOp"), 0);
  const char* counted = "[loop] for (int i = 0; i < 5; ++i) output[i] = min(i, 4) / 2 + (i < 0);";
  EXPECT_EQ(evaluate(counted), (Uints{0, 0, 1, 1, 2}));
  EXPECT_EQ(occurrences(codeOf(counted), "sdiv") + occurrences(codeOf(counted), "IMin"), 0);
}

TEST(Bounds, AllowForCountersThatWrap) {
  const char* body =
      "uint n = 0; for (uint i = 0x7FFFFFFF; i < input[0] && n < 3; i += 0x80000001) { put(i < 5); ++n; }";
  EXPECT_EQ(evaluate(body, {.input = {0xFFFFFFFF}}), (Uints{0, 1, 0}));
}

TEST(Bounds, DropALoopThatEachThreadRunsAtMostOnce) {
  const std::string once = groupOf("for (uint i = t; i < 3; i += 4) output[i] = i + 1;");
  EXPECT_EQ(run(once), (Uints{1, 2, 3}));
  EXPECT_EQ(occurrences(entryOf(once), " phi "), 0);
  EXPECT_EQ(run(groupOf("for (uint i = t; i < 5; i += 4) output[i] = i + 1;")), (Uints{1, 2, 3, 4, 5}));
}

TEST(Bounds, MakeNoErrorOfAnUnsetElementThatTheyReveal) {
  EXPECT_EQ(run(groupOf("uint a[2]; a[t / 4] = 5; output[t] = a[0]; if (output[t] != 5) output[t] = a[1];")),
            (Uints{5, 5, 5, 5}));
}

TEST(Threading, GoesStraightToTheArmThatAReturnChooses) {
  const char* find = "bool find(uint key, out uint at) { at = input[0]; if (at != key) return false; "
                     "output[3] = 9; at = input[1]; return true; }";
  const char* body = "uint at; if (find(7, at)) output[0] = at; else output[1] = at;";
  EXPECT_EQ(evaluate(body, {.input = {7, 8}, .declarations = find}), (Uints{8, 0, 0, 9}));
  EXPECT_EQ(evaluate(body, {.input = {3, 8}, .declarations = find}), (Uints{0, 3}));
  EXPECT_EQ(occurrences(codeOf(body, "uint", find), "phi i1"), 0);
  EXPECT_EQ(occurrences(codeOf("uint at; if (find(7, at)) put(WaveActiveSum(at));", "uint", find), "phi i1"), 1);
}

TEST(Sealing, GivesALoopOneWayOut) {
  const char* find =
      "bool find(uint key, out uint at) { for (at = 1; at < input[0]; ++at) if (input[at] == key) return "
      "true; return false; }";
  const char* body = "uint at; if (find(7, at)) output[0] = at; else output[1] = at; "
                     "if (!find(8, at)) return; output[2] = at;";
  EXPECT_EQ(evaluate(body, {.input = {3, 8, 7}, .declarations = find}), (Uints{2, 0, 1}));
  EXPECT_EQ(evaluate(body, {.input = {3, 1, 2}, .declarations = find}), (Uints{0, 3}));
  EXPECT_EQ(occurrences(codeOf(body, "uint", find), "phi i1"), 2);
  EXPECT_EQ(occurrences(codeOf("for (uint i = 0; i < input[0]; ++i) { if (input[i] == 7) break; put(i); }"), "phi i1"),
            0);
}

TEST(Sealing, KeepsWhatARegionDefinesForLaterCode) {
  const char* body =
      "uint x = 0; if (input[0] != 0) { if (input[1] == 1) return; x = input[input[2]]; "
      "[branch] if (x == 5) output[0] = 1; else output[1] = 1; } else { return; } output[2] = x + input[2];";
  EXPECT_EQ(evaluate(body, {.input = {1, 0, 3, 5}}), (Uints{1, 0, 8}));
  EXPECT_EQ(evaluate(body, {.input = {1, 1, 3, 5}}), Uints{});
}

TEST(Sealing, KeepsAPartOfALoadThatOnlyLaterCodeTakes) {
  const std::string source = R"(
    cbuffer Row { uint3 row; }; RWStructuredBuffer<uint> output;
    uint last() { if (output[0] == 7) return 9; else if (row.y != 0) output[1] = 1; return row.z; }
    [numthreads(1, 1, 1)] void main() { output[2] = last(); })";
  EXPECT_EQ(run(source, {.input = {4, 5, 6, 7}}), (Uints{0, 1, 6}));
}

TEST(Sealing, MakesNoErrorOfCodeThatItShowsToBeDead) {
  for (const std::string use : {"put(x);", "put(x * asfloat(input[1]));"})
    EXPECT_EQ(
        evaluate("float x = 0; switch (uint(input[0] != 0)) { case 2: x = 1; case 3: " + use + " case 0: put(4); }",
                 {.input = {0}}),
        (Uints{4}));
}

TEST(Sealing, MovesABreakAfterAnInnerLoopOutOfItsBranch) {
  const char* body = "for (uint i = 0;; ++i) if (input[i] != 0) { for (uint j = 0; j < input[i]; ++j) put(j); break; }";
  EXPECT_EQ(evaluate(body, {.input = {0, 2}}), (Uints{0, 1}));
  EXPECT_EQ(occurrences(codeOf(body), "phi i1"), 1);
}

TEST(Switches, StayOnlyIfTheirArmsMeetAgain) {
  const auto loopOver = [](const std::string& third) {
    return "for (uint i = 1; i <= input[0]; ++i) { switch (input[i]) { case 1: put(5); break; case 2: case 3: "
           "put(6); " +
           third + " default: put(7); break; } put(i); }";
  };
  const RunOptions options{.input = {3, 1, 3, 9}};
  EXPECT_EQ(evaluate(loopOver("break;"), options), (Uints{5, 1, 6, 2, 7, 3}));
  EXPECT_EQ(evaluate(loopOver("continue;"), options), (Uints{5, 1, 6, 7, 3}));
  EXPECT_EQ(evaluate(loopOver("return;"), options), (Uints{5, 1, 6}));
  EXPECT_EQ(evaluate(loopOver(""), options), (Uints{5, 1, 6, 7, 2, 7, 3}));
  EXPECT_EQ(occurrences(codeOf(loopOver("break;")), "switch"), 1);
  for (const char* third : {"continue;", "return;", ""})
    EXPECT_EQ(occurrences(codeOf(loopOver(third)), "switch"), 0) << third;
}

TEST(Switches, NeedMoreThanOneWayOn) {
  const char* body = "if (input[0]) switch (input[1]) { case 0: return; case 1: return; default: return; } put(1);";
  EXPECT_EQ(evaluate(body, {.input = {1, 1}}), Uints{});
  EXPECT_EQ(occurrences(codeOf(body), "switch"), 0);
}

TEST(Rotation, TestsACountedLoopAtItsEnd) {
  const char* body = "uint a = 1, b = 2, i; [loop] for (i = 0; i < 3; ++i) { uint t = a; a = b; b = t + input[i]; } "
                     "put(a); put(b); put(i);";
  EXPECT_EQ(evaluate(body, {.input = {10, 20, 30}}), (Uints{22, 41, 3}));
  EXPECT_EQ(occurrences(codeOf(body), " br "), 2);
}

TEST(Rotation, FoldsWhatItShowsToBeConstant) {
  EXPECT_EQ(evaluate("uint n = 1; [loop] for (uint i = 0; i < 2; ++i) n = 0; put(n != 0 ? input[0] / n : 7);"),
            (Uints{7}));
}

TEST(Rotation, KeepsUndefOutOfTheTest) {
  EXPECT_EQ(
      evaluate(
          "uint unset; for (uint i = 0; i < 3; i = i ? unset : unset) { if (input[i]) break; output[i] = 2; } put(1);",
          {.input = {1}}),
      (Uints{1}));
}

TEST(Motion, MakesWhatBothArmsNeedOnce) {
  const char* body = "if (input[0]) output[0] = input[1] * 7 + 1; else output[1] = input[1] * 7 + 2;";
  EXPECT_EQ(evaluate(body, {.input = {0, 3}}), (Uints{0, 23}));
  EXPECT_EQ(occurrences(codeOf(body), " mul "), 1);
}

TEST(Motion, SinksCodeIntoItsOnlyUser) {
  const std::string code = codeOf("uint x = input[1] * 7; if (input[0]) put(x);");
  EXPECT_GT(code.find(" mul "), code.find(" br "));
  EXPECT_EQ(evaluate("output[0] = 3; uint x = output[input[0]]; output[0] = 4; if (input[1]) output[1] = x;",
                     {.input = {0, 1}}),
            (Uints{4, 3}));
}

TEST(Motion, LeavesCoordinatesWhereTheWholeQuadComputesThem) {
  const std::string code = entryOf("Texture2D t; SamplerState s; float4 main(float2 p : P) : SV_Target { "
                                   "float2 uv = p * 3; if (p.x > 0) return t.Sample(s, uv); return 0; }",
                                   "-T ps_6_0");
  EXPECT_LT(code.rfind(" fmul "), code.find(" br "));
}

TEST(Memory, ReadsNeighbouringFieldsTogether) {
  const std::string source = R"(
    struct Item { uint a, b, unread; uint2 c; uint d; };
    StructuredBuffer<Item> items; RWStructuredBuffer<uint> output;
    [numthreads(1, 1, 1)] void main() {
      output[0] = items[0].b * 10 + items[0].a + items[0].d * 100 + items[0].c.y * 1000 + items[0].c.x * 10000;
    })";
  EXPECT_EQ(run(source, {.input = {1, 2, 3, 4, 5, 6}}), (Uints{45621}));
  EXPECT_EQ(occurrences(entryOf(source), "@dx.op.rawBufferLoad"), 2);
}

TEST(Memory, DropsAStoreThatIsHiddenUnread) {
  const char* body =
      "uint a[100]; uint i = input[0]; a[i] = 1; a[i] = 2; put(a[input[1]]); a[i] = 3; put(a[input[2]]);";
  EXPECT_EQ(evaluate(body, {.input = {4, 4, 4}}), (Uints{2, 3}));
  EXPECT_EQ(occurrences(codeOf(body), "store i32"), 2);
}

TEST(Memory, CarriesNoPointerOutOfALoop) {
  const char* body = "uint a[2] = {input[0], input[1]}; for (uint i = 0; i < input[2]; ++i) "
                     "if (a[i] == 7) { a[i] = 1; break; } put(a[input[3]]);";
  EXPECT_EQ(evaluate(body, {.input = {5, 7, 2, 1}}), (Uints{1}));
  // One for each of the five accesses.
  EXPECT_EQ(occurrences(codeOf(body), "getelementptr"), 5);
}

TEST(Memory, KeepsAnArrayInValuesUntilAnIndexVaries) {
  const char* body = "uint a[2] = {0, 0}; for (uint i = 0; i < input[0]; ++i) { a[0] += i; a[1] += 2; } "
                     "if (input[1]) { a[input[1]] += 1; put(a[0]); put(a[1]); }";
  EXPECT_EQ(evaluate(body, {.input = {3, 1}}), (Uints{3, 7}));
  EXPECT_EQ(occurrences(codeOf(body), "store i32"), 3);
}

} // namespace
} // namespace dxilc::test
