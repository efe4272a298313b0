#include "link/linking.h"

#include "dxil/container/container.h"
#include "dxil/listing/listing.h"

#include <gtest/gtest.h>

#include <regex>

namespace dxilc::test {
namespace {

using testing::IsNotSubstring;
using testing::IsSubstring;
using Names = std::vector<std::string>;

Names matchesIn(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

Names definedIn(const std::string& listing) { return matchesIn(listing, R"(define [^@]*@"?(?:\\01\?)?([\w.]+))"); }

TEST(LinkedShaders, BindImplicitRegistersInTheOrderOfNames) {
  const Container other = library("Texture2D b, unused; tbuffer A { float t; }; Texture2D c : register(t1);"
                                  "export float f() { return b.Load(0).x + c.Load(0).x + t; }"
                                  "export float g() { return unused.Load(0).x; }");
  const Container entry =
      library("Texture2D z, c; float f();"
              "[shader(\"pixel\")] float4 main() : SV_Target { return z.Load(0) + c.Load(0) + f(); }");
  const std::string listing = linkedListing({entry, other}, "-T ps_6_0");
  EXPECT_EQ(matchesIn(listing, R"(; (\w+) +texture )"), (Names{"A", "b", "c", "z"}));
  EXPECT_EQ(matchesIn(listing, R"( T\d +(t\d))"), (Names{"t0", "t2", "t1", "t3"}));
  EXPECT_PRED_FORMAT2(IsSubstring, "float t;", listing);
}

TEST(LinkedShaders, AreOfAnyStageWithTheSignaturesOfADirectCompile) {
  const std::string source = R"hlsl(
    struct V { float4 p : SV_Position; float2 uv : UV; };
    struct T { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
    struct P { uint n; };
    groupshared P payload;
    T patch(InputPatch<V, 3> v) { return (T)v[1].uv.x; }
    [shader("vertex")] [RootSignature("RootFlags(0)")] V vs(V v) { return v; }
    [shader("pixel")] [earlydepthstencil] float4 ps(V v) : SV_Target { return v.uv.xyxy; }
    [shader("geometry")] [maxvertexcount(1)] void gs(point V v[1], inout PointStream<V> s) { s.Append(v[0]); }
    [shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
    [outputcontrolpoints(3)] [patchconstantfunc("patch")]
    V hs(InputPatch<V, 3> v, uint i : SV_OutputControlPointID) { return v[2 - i]; }
    [shader("domain")] [domain("tri")] V ds(T t, OutputPatch<V, 3> v) { return v[(uint)t.inside]; }
    [shader("amplification")] [numthreads(1, 1, 1)] void as() { payload.n = 1; DispatchMesh(1, 1, 1, payload); }
    [shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("line")]
    void ms(in payload P p, out vertices V v[2], out indices uint2 i[1]) {
      SetMeshOutputCounts(2, 1); v[0] = v[1] = (V)p.n; i[0] = uint2(0, 1);
    })hlsl";
  const Container all = library(source, "-T lib_6_7");
  for (const char* stage : {"vs", "ps", "gs", "hs", "ds", "as", "ms"}) {
    const std::string flags = fmt::format("-T {0}_6_7 -E {0}", stage);
    const Container direct = compile(source, flags), joined = linked({all}, flags);
    using enum container::PartKind;
    for (const auto kind : {InputSignature, OutputSignature, PatchConstantSignature, PipelineStateValidation,
                            RootSignature, FeatureInfo}) {
      const auto bytesIn = [&](const Container& file) {
        const container::Container parts = container::readContainer(file);
        return parts.find(kind) ? Container(parts.find(kind)->data.begin(), parts.find(kind)->data.end()) : Container();
      };
      EXPECT_EQ(bytesIn(joined), bytesIn(direct)) << stage << ' ' << nameOf(kind);
    }
  }
}

TEST(LinkedShaders, TakeThe16BitModeOfTheLibraryThatNeedsIt) {
  const Container narrow =
      library("export uint f(uint n) { return (uint16_t)n + (uint16_t)1; }", "-enable-16bit-types");
  const Container top = library(mainAround("output[0] = f(input[0]);", "uint f(uint n);"));
  EXPECT_EQ(linkAndRun({top, narrow}, {0xFFFF}), Uints{0});
  EXPECT_PRED_FORMAT2(IsSubstring, "Use native low precision", linkedListing({top, narrow}));
}

TEST(LinkedLibraries, ExportWhatIsAskedFor) {
  const Containers libraries{library("int open(); export int f() { return open(); } export int g() { return 2; }"),
                             library(mainAround("output[0] = g();", "int g();"))};
  const auto definedWith = [&](const std::string& flags) {
    return definedIn(linkedListing(libraries, "-T lib_6_3 " + flags));
  };
  EXPECT_EQ(definedWith(""), (Names{"f", "g", "main"}));
  EXPECT_EQ(definedWith("-export-shaders-only"), Names{"main"});
  EXPECT_EQ(definedWith("-exports g=f;f,h=g -exports start=main"), (Names{"g", "f", "h", "start"}));
  EXPECT_EQ(definedWith(R"(-exports \01?g@@YAHXZ)"), Names{"g"});
  EXPECT_PRED_FORMAT2(IsSubstring, "declare i32 @\"\\01?open@", linkedListing(libraries, "-T lib_6_3"));
  const Container renamed = linked(libraries, "-T lib_6_3 -exports start=main");
  EXPECT_EQ(runContainer(linked({renamed}, "-E start"), {}, "renamed"), Uints{2});
}

TEST(LinkedLibraries, KeepPayloadsOfOneNameApartAndSubobjectsOnce) {
  const auto tracer = [](const std::string& name, const std::string& type) {
    return library("RaytracingAccelerationStructure scene; RaytracingPipelineConfig config = {2};"
                   "struct [raypayload] P { " +
                       type +
                       " v : write(caller) : read(miss); };"
                       "[shader(\"raygeneration\")] void " +
                       name +
                       "() {"
                       "  P p = (P)1; TraceRay(scene, 0, 1, 0, 1, 0, (RayDesc)0, p); }",
                   "-T lib_6_7");
  };
  const std::string listing = linkedListing({tracer("a", "float"), tracer("b", "int2")}, "-T lib_6_7");
  EXPECT_EQ(matchesIn(listing, R"(declare void @dx.op.traceRay.([\w.]+))"), (Names{"struct.P", "struct.P.1"}));
  EXPECT_EQ(matchesIn(listing, R"(RaytracingPipelineConfig (\w+))"), Names{"config"});
  EXPECT_PRED_FORMAT2(IsSubstring, "%struct.P.1 undef", listing);
}

TEST(Linking, KeepsLinesAndSourcesOnlyWhenAsked) {
  const std::string debug = "-Zi -Qembed_debug";
  const Containers libraries{library(mainAround("output[0] = f(input[0]);", "uint f(uint n);"), debug),
                             library("\n\n\n\n\n\nexport uint f(uint n) { return n * n; }", debug)};
  for (const std::string target : {"-T lib_6_3 ", "-T cs_6_0 "}) {
    const Container plain = linked(libraries, target), described = linked(libraries, target + debug);
    EXPECT_TRUE(haveSameProgram(plain, described)) << target;
    EXPECT_PRED_FORMAT2(IsNotSubstring, "!dbg", listing::disassemble(plain));
    const std::string listing = listing::disassemble(described);
    EXPECT_NE(matchesIn(listing, R"((DILocation\(line: 7, .*inlinedAt))"), Names()) << listing;
    EXPECT_PRED_FORMAT2(IsSubstring, "output[0] = f(input[0]);", listing);
    EXPECT_PRED_FORMAT2(IsSubstring, "return n * n;", listing);
    EXPECT_FALSE(runLinker(libraries, target + "-Zi -Fd a.pdb").pdb.empty());
  }
}

} // namespace
} // namespace dxilc::test
