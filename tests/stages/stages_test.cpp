#include "support/hlsl.h"

#include "base/format.h"

#include <gtest/gtest.h>

#include <map>
#include <regex>
#include <sstream>

namespace dxilc::test {
namespace {

using testing::IsSubstring;
using Lines = std::vector<std::string>;

/// Calls `visit` with the groups of each line that the pattern finds.
template <class Visit> void forEachMatch(const std::string& text, const char* pattern, Visit&& visit) {
  const std::regex expression(pattern);
  std::istringstream lines(text);
  std::smatch groups;
  for (std::string line; std::getline(lines, line);)
    if (std::regex_search(line, groups, expression))
      visit(groups);
}

/// The operations that give no result, in order, with the operations that give their operands spelled out, as in
/// `storeOutput(0,0,1,loadInput(0,0,1))`. Undefined operands are left out, and any other instruction is `?`.
Lines effectsOf(std::string_view source, std::string_view flags) {
  std::map<std::string, std::string> results;
  Lines effects;
  forEachMatch(listingOf(source, flags), R"((?:(%\d+) = )?call .*@dx\.op\.(\w+)[^(]*\(i32 \d+(.*)\)  ;)",
               [&](auto& call) {
                 std::string text = call.str(2) + '(';
                 std::istringstream operands(call.str(3));
                 for (std::string operand; std::getline(operands, operand, ',');) {
                   std::string word = operand.substr(operand.rfind(' ') + 1);
                   if (word.starts_with('%'))
                     word = results.contains(word) ? results[word] : "?";
                   else if (operand.starts_with(" float") && word != "undef")
                     word = fmt::format("{}", std::stod(word));
                   if (!word.empty() && word != "undef")
                     text += text.ends_with('(') ? word : ',' + word;
                 }
                 (call[1].matched ? results[call.str(1)] : effects.emplace_back()) = text + ')';
               });
  return effects;
}

/// Each element, inputs first, as its name, its semantic indices, its rows and columns and its interpolation mode.
Lines elementsOf(std::string_view source, std::string_view flags) {
  constexpr const char* modes[] = {"",        " constant",        " linear", " centroid",
                                   " screen", " screen centroid", " sample", " screen sample"};
  const std::string listing = listingOf(source, flags);
  std::map<std::string, std::string> nodes;
  forEachMatch(listing, R"(^(!\d+) = !\{(.*)\})",
               [&](auto& node) { nodes[node.str(1)] = std::regex_replace(node.str(2), std::regex("i32 | "), ""); });
  Lines elements;
  forEachMatch(listing, R"re(!"(\w+)", i8 \d+, i8 \d+, (!\d+), i8 (\d), i32 (\d+), i8 (\d))re", [&](auto& element) {
    elements.push_back(fmt::format("{}[{}] {}x{}{}", element.str(1), nodes[element.str(2)], element.str(4),
                                   element.str(5), modes[std::stoi(element.str(3))]));
  });
  return elements;
}

const std::string vertex = "struct V { float4 p : SV_Position; float t : T; };\n";
const std::string patchConstants = "struct C { float edges[2] : SV_TessFactor; };\n";
const std::string hull = R"([domain("isoline")] [partitioning("integer")] [outputtopology("line")] )"
                         R"([outputcontrolpoints(2)] [patchconstantfunc("constants")] )";
const std::string mesh = R"([numthreads(4, 1, 1)] [outputtopology("line")] )";

TEST(Signatures, NumberRowsInTheOrderOfMemory) {
  EXPECT_EQ(elementsOf("struct S { float a; float2 b[2]; };"
                       "void main(S s[2] : A3, float2x3 m : M, row_major float2x3 r[2] : R) {}",
                       "-T vs_6_0"),
            (Lines{"A[3,6] 2x1", "A[4,5,7,8] 4x2", "M[0,1,2] 3x2", "R[0,1,2,3] 4x3"}));
}

TEST(Signatures, PutTheResultFirstAndAnInOutParameterOnBothSides) {
  EXPECT_EQ(elementsOf("float4 main(out int a : A, inout float b : B) : sv_position { a = 1; return b; }", "-T vs_6_0"),
            (Lines{"B[0] 1x1", "SV_Position[0] 1x4 screen", "A[0] 1x1 constant", "B[0] 1x1 linear"}));
}

TEST(Signatures, TakeTheInnermostInterpolationMode) {
  EXPECT_EQ(elementsOf("struct Empty {}; struct B { centroid float a : A; };"
                       "struct D : B { Empty e; float b : B; sample float4 p : SV_Position; };"
                       "void main(noperspective D d, bool c : C, uint s : SV_SampleIndex, uint m : SV_Coverage) {}",
                       "-T ps_6_0"),
            (Lines{"A[0] 1x1 centroid", "B[0] 1x1 screen", "SV_Position[0] 1x4 screen sample", "C[0] 1x1 constant",
                   "SV_SampleIndex[0] 1x1 constant"}));
}

TEST(Signatures, SplitAnArrayOfRenderTargets) {
  const char* source = "void main(out float t[2] : SV_Target3) { t[0] = 5; t[1] = 6; }";
  EXPECT_EQ(elementsOf(source, "-T ps_6_0"), (Lines{"SV_Target[3] 1x1", "SV_Target[4] 1x1"}));
  EXPECT_EQ(effectsOf(source, "-T ps_6_0"), (Lines{"storeOutput(0,0,0,5)", "storeOutput(1,0,0,6)"}));
}

TEST(Signatures, RenameOldSemanticsOnRequest) {
  EXPECT_EQ(elementsOf("float4 main(float4 p : POSITION) : POSITION { return p; }", "-T vs_6_0 -Gec"),
            (Lines{"POSITION[0] 1x4", "SV_Position[0] 1x4 screen"}));
  EXPECT_EQ(elementsOf("float main(float4 p : VPOS) : COLOR1 { return p.x; }", "-T ps_6_0 -Gec"),
            (Lines{"SV_Position[0] 1x4 screen", "SV_Target[1] 1x1"}));
}

TEST(VertexShaders, ReadMatricesInTheirOrientation) {
  EXPECT_EQ(effectsOf("float3 main(float2x3 m[2] : M, row_major float2x3 r : R, uint i : I, float a[4] : A) : O {"
                      "  return float3(m[1][0][2], r[0][2], a[i]); }",
                      "-T vs_6_0"),
            (Lines{"storeOutput(0,0,0,loadInput(0,5,0))", "storeOutput(0,0,1,loadInput(1,0,2))",
                   "storeOutput(0,0,2,loadInput(3,loadInput(2,0,0),0))"}));
}

TEST(VertexShaders, WriteOnlyWhatIsDefined) {
  EXPECT_EQ(
      effectsOf("void main(uint v : SV_ViewID, out uint3 o : O, out bool b : B) { o.y = v; b = true; }", "-T vs_6_1"),
      (Lines{"storeOutput(0,0,1,viewID())", "storeOutput(1,0,0,1)"}));
}

TEST(VertexShaders, AddADistanceForEachClipPlane) {
  const char* source = "float4 a, b; [clipplanes(a, b)] float4 main() : SV_Position { return float4(2, 3, 4, 5); }";
  EXPECT_EQ(elementsOf(source, "-T vs_6_0").back(), "SV_ClipDistance[1] 1x1 linear");
  EXPECT_EQ(effectsOf(source, "-T vs_6_0").back(), "storeOutput(2,0,0,dot4(2,3,4,5,?,?,?,?))");
}

TEST(VertexShaders, KeepPreciseOutputsExact) {
  const std::string body = " float o : Out) { o = a * a; }";
  EXPECT_PRED_FORMAT2(IsSubstring, "fmul fast", listingOf("void main(float a : A, out" + body, "-T vs_6_0"));
  EXPECT_PRED_FORMAT2(IsSubstring, "fmul float", listingOf("void main(float a : A, out precise" + body, "-T vs_6_0"));
  EXPECT_PRED_FORMAT2(IsSubstring, "fmul float",
                      listingOf("void main(float a : A, out" + body, "-T vs_6_0 -precise-output out"));
}

TEST(PixelShaders, EvaluateInputsThroughCopies) {
  EXPECT_EQ(effectsOf("struct I { float2 a : A; nointerpolation float b[2] : B; float c : C; }; static float g;"
                      "float4 main(I i) : SV_Target { i.c *= 2; g = i.a.y;"
                      "  return float4(EvaluateAttributeCentroid(g), EvaluateAttributeAtSample(i.a.x, 3),"
                      "    EvaluateAttributeSnapped(i.a.y, int2(4, -5)), GetAttributeAtVertex(i.b[1], 2)); }",
                      "-T ps_6_1"),
            (Lines{"storeOutput(0,0,0,evalCentroid(0,0,1))", "storeOutput(0,0,1,evalSampleIndex(0,0,0,3))",
                   "storeOutput(0,0,2,evalSnapped(0,0,1,4,-5))", "storeOutput(0,0,3,attributeAtVertex(1,1,0,2))"}));
}

TEST(GeometryShaders, TellStreamsOfOneTypeApart) {
  EXPECT_EQ(effectsOf("struct W { float w : W; };"
                      "void put(inout PointStream<W> s, W w) { s.Append(w); s.RestartStrip(); }"
                      "[maxvertexcount(2)] void main(line W w[2], uint i : SV_GSInstanceID,"
                      "  inout PointStream<W> a, inout PointStream<W> b) { put(b, w[i]); a.Append(w[1]); }",
                      "-T gs_6_0"),
            (Lines{"storeOutput(1,0,0,loadInput(0,0,0,gsInstanceID()))", "emitStream(1)", "cutStream(1)",
                   "storeOutput(0,0,0,loadInput(0,0,0,1))", "emitStream(0)"}));
}

TEST(HullShaders, ShareTheirPatchesWithThePatchConstantFunction) {
  EXPECT_EQ(effectsOf(patchConstants +
                          "struct I { float a : A; float b : B; }; struct OnlyB { float b : B; };"
                          "C constants(InputPatch<OnlyB, 3> i, OutputPatch<OnlyB, 2> o, uint n : SV_PrimitiveID) {"
                          "  C c = {i[2].b, o[n].b}; return c; }" +
                          hull +
                          "float main(InputPatch<I, 3> i, uint n : SV_OutputControlPointID) : B { return i[n].a; }",
                      "-T hs_6_0"),
            (Lines{"storeOutput(0,0,0,loadInput(0,0,0,outputControlPointID()))",
                   "storePatchConstant(0,0,0,loadInput(1,0,0,2))",
                   "storePatchConstant(0,1,0,loadOutputControlPoint(0,0,0,primitiveID()))"}));
}

TEST(DomainShaders, ReadConstantsPointsAndTheLocation) {
  EXPECT_EQ(effectsOf(vertex + patchConstants +
                          "float last(OutputPatch<V, 2> o) { return o[1].t; } [domain(\"isoline\")]"
                          "float3 main(C c, float2 at : SV_DomainLocation, OutputPatch<V, 2> o) : O {"
                          "  return float3(c.edges[1], at.y, last(o)); }",
                      "-T ds_6_0"),
            (Lines{"storeOutput(0,0,0,loadPatchConstant(0,1,0))", "storeOutput(0,0,1,domainLocation(1))",
                   "storeOutput(0,0,2,loadInput(1,0,0,1))"}));
}

TEST(MeshShaders, WriteOnlyTheirOwnVerticesThroughFunctions) {
  const Lines effects = effectsOf(
      vertex + "struct P { float2 c : C; }; void set(out V all[4], uint i) { all[i].p = 1; all[3].t = 7; }" + mesh +
          "void main(uint i : SV_GroupID, out vertices V v[4], out primitives P p[2], out indices uint2 l[2]) {"
          "  SetMeshOutputCounts(4, 2); set(v, i); p[1].c[i] = 8; l[i].yx = uint2(2, 3); }",
      "-T ms_6_5");
  EXPECT_EQ(effects, (Lines{"setMeshOutputCounts(4,2)", "storeVertexOutput(0,0,0,1,groupId(0))",
                            "storeVertexOutput(0,0,1,1,groupId(0))", "storeVertexOutput(0,0,2,1,groupId(0))",
                            "storeVertexOutput(0,0,3,1,groupId(0))", "storeVertexOutput(1,0,0,7,3)",
                            "storePrimitiveOutput(0,0,0,8,1)", "storePrimitiveOutput(0,0,1,8,1)",
                            "emitIndices(groupId(0),3,2,0)"}));
}

const std::string payload = "struct L { bool b; float2x3 m; row_major float2x3 r; uint n; };";

TEST(Payloads, HaveOneShapeInBothStages) {
  const std::string writer = listingOf(
      payload + "[numthreads(1, 1, 1)] void main() { L l; l.m[0][1] = 1; l.r[0][1] = 2; DispatchMesh(1, 1, 1, l); }",
      "-T as_6_5");
  const std::string reader = listingOf(payload + mesh +
                                           "void main(in payload L l, out vertices float4 v[1] : SV_Position) {"
                                           "  SetMeshOutputCounts(1, 0); v[0] = l.m[0][1] + l.r._12; }",
                                       "-T ms_6_5");
  for (const std::string& listing : {writer, reader}) {
    EXPECT_PRED_FORMAT2(IsSubstring, "%struct.L = type { i32, [6 x float], [6 x float], i32 }", listing);
    EXPECT_PRED_FORMAT2(IsSubstring, ", i32 0, i32 1, i32 2\n", listing);
    EXPECT_PRED_FORMAT2(IsSubstring, ", i32 0, i32 2, i32 1\n", listing);
    EXPECT_PRED_FORMAT2(IsSubstring, ", i32 56}", listing);
  }
}

TEST(Payloads, InGroupsharedMemoryAreNotCopied) {
  const std::string listing = listingOf(
      payload +
          "groupshared L l; [numthreads(8, 1, 1)] void main() { InterlockedAdd(l.n, 1); DispatchMesh(1, 1, 1, l); }",
      "-T as_6_5");
  EXPECT_PRED_FORMAT2(IsSubstring, "atomicrmw add i32 addrspace(3)* getelementptr inbounds (%struct.L,", listing);
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "alloca", listing);
}

TEST(Payloads, WithinGroupsharedMemoryAreCopiedAfterABarrier) {
  EXPECT_EQ(effectsOf(payload + "groupshared L l[2]; [numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) {"
                                "  l[i].n = i; DispatchMesh(4, 5, 6, l[1]); }",
                      "-T as_6_5"),
            (Lines{"barrier(9)", "dispatchMesh(4,5,6,?)"}));
}

TEST(ComputeShaders, ReadThreadIdsThroughStructs) {
  EXPECT_EQ(run("struct I { int2 id : SV_DispatchThreadID; uint i : SV_GroupIndex; }; RWStructuredBuffer<uint> o;"
                "[numthreads(2, 1, 1)] void main(I t, uint4 g : SV_GroupID) { o[t.id.x] = g.x * 10 + t.i + g.w; }",
                {.groups = {2, 1, 1}}),
            (Uints{0, 1, 10, 11}));
}

TEST(EntryPoints, AreRefusedWithAPlace) {
  struct Case {
    const char* profile;
    std::string source;
    int line;
    const char* message;
  };
  const std::string geometry = vertex + "[maxvertexcount(1)] void main(\n";
  const std::string meshStart = vertex + mesh + "void main(\n";
  const Case cases[] = {
      {"ps_6_0", "void main(\nfloat a) {}", 1, "has no semantic"},
      {"ps_6_0", "void main(\nuint a : SV_VertexID) {}", 2, "'SV_VertexID' cannot be an input of pixel shaders"},
      {"ps_6_0", "void main(\nuint a : SV_ViewID) {}", 2, "in shader model 6.0"},
      {"ps_6_0", "float main()\n: COLOR { return 0; }", 2, "'COLOR' cannot be an output"},
      {"ps_6_0", "void main(double a : A) {}", 1, "64-bit"},
      {"ps_6_0", "void main(\nTexture2D t : T) {}", 2, "cannot take or give"},
      {"ps_6_0", "void main(\nfloat a[100000000] : A) {}", 2, "does not fit"},
      {"ps_6_0", "void main(float4 a : SV_Position, float4 b : SV_Position) {}", 1, "declared twice"},
      {"ps_6_0", "void main(uint a : SV_Coverage, uint b : SV_InnerCoverage) {}", 1, "cannot read both"},
      {"ps_6_0", "void main(nointerpolation float4 a : SV_Position) {}", 1, "nointerpolation"},
      {"ps_6_0", "void main(inout float a : SV_Depth) {}", 1, "cannot be an input"},
      {"ps_6_0", "float main(float a : A) : SV_Target { if (a > 0) a = 1;\nreturn EvaluateAttributeCentroid(a); }", 2,
       "as it was received"},
      {"ps_6_0", "[numthreads(1, 1, 1)]\nvoid main() {}", 1, "does not apply to pixel shaders"},
      {"vs_6_0", "float4 a; [clipplanes(a)] void main() {}", 1, "SV_Position"},
      {"cs_6_0", "void main() {}", 1, "need the attribute [numthreads]"},
      {"cs_6_0", "[numthreads(32, 32, 2)] void main() {}", 1, "1 to 1024 threads"},
      {"cs_6_0", "[numthreads(1, 1, 1)] void main(uint a[2] : SV_GroupID) {}", 1, "cannot be an array"},
      {"cs_6_6", "[wavesize(12)]\n[numthreads(1, 1, 1)] void main() {}", 1, "power of two"},
      {"cs_6_6", "[wavesize(8, 16)]\n[numthreads(1, 1, 1)] void main() {}", 1, "needs shader model 6.8"},
      {"gs_6_0", geometry + "triangle V v[2]) {}", 3, "must be an array of 3"},
      {"gs_6_0", geometry + "point V a[1], line V b[2]) {}", 3, "another primitive type"},
      {"gs_6_0", geometry + "inout LineStream<V> a, inout LineStream<V> b) {}", 2, "only output points"},
      {"hs_6_0", vertex + "void constants(InputPatch<V, 2> i) {}\n" + hull + "void main(InputPatch<V, 3> i) {}", 2,
       "has 2 control points, but the hull shader has 3"},
      {"hs_6_0", vertex + "void constants(OutputPatch<V, 2> o) {}\n" + hull + "void main() {}", 2,
       "is not an output of the hull shader"},
      {"ms_6_5", meshStart + "out vertices V v[257]) {}", 3, "1 to 256 elements"},
      {"ms_6_5", meshStart + "out indices uint3 l[1]) {}", 3, "'uint2'"},
      {"ms_6_5", meshStart + "out indices uint2 l[1]) { l[0].x = 1; }", 3, "all at once"},
      {"ms_6_5", meshStart + "out vertices V v[1]) { v[0].t += 1; }", 3, "cannot be read"},
      {"as_6_5", "struct L {}; [numthreads(1, 1, 1)] void main() { L l;\nDispatchMesh(1, 1, 1, l); }", 2, "empty"},
  };
  for (const Case& bad : cases) {
    const std::string diagnostics = diagnosticsOf(bad.source, fmt::format("-T {}", bad.profile));
    EXPECT_TRUE(std::regex_search(diagnostics, std::regex(fmt::format(":{}:[0-9]+: error", bad.line)))) << diagnostics;
    EXPECT_PRED_FORMAT2(IsSubstring, bad.message, diagnostics) << bad.source;
  }
}

} // namespace
} // namespace dxilc::test
