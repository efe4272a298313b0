// Compiles HLSL, optimises the container again, and compares the two.

#include "dxil/container/container.h"
#include "dxil/listing/listing.h"
#include "dxil/reflect/json.h"
#include "generator/check.h"
#include "generator/generate.h"
#include "reoptimize/support.h"
#include "support/case_files.h"

#include <gmock/gmock.h>

namespace dxilc::test {
namespace {

using container::PartKind;
using testing::HasSubstr;
using testing::Not;

class RoundTrip : public testing::TestWithParam<std::tuple<std::string, bool>> {};

TEST_P(RoundTrip, GivesItsExpectedValues) {
  const auto& [name, optimizes] = GetParam();
  const CaseFile file(CASES_FOLDER, name);
  EXPECT_EQ(file.faultOf(reoptimized(compile(file.source("source.hlsl"), file.flags() + (optimizes ? "" : "-Od")))),
            "");
}

INSTANTIATE_TEST_SUITE_P(, RoundTrip,
                         testing::Combine(testing::ValuesIn(CaseFile::namesIn(CASES_FOLDER)), testing::Bool()),
                         [](const auto& named) { return std::apply(CaseFile::testNameOf, named.param); });

TEST(Reoptimize, KeepsWhatGeneratedProgramsCompute) {
  for (u64 seed = 0; seed < 100; ++seed) {
    const generator::Compiler first = generator::builtInCompiler(seed % 2 == 0 ? "" : "-Od");
    const generator::Compiler twice{"-reoptimize", [&](const std::string& source, const std::string& flags) {
                                      return reoptimized(first.compile(source, flags));
                                    }};
    if (const auto failure = check(generate(seed, generator::Dialect::Dxilc), twice))
      ADD_FAILURE() << "seed " << seed << ": " << failure->message;
  }
}

std::vector<u8> partOf(std::span<const u8> file, PartKind kind) {
  const container::Container parts = container::readContainer(file);
  const container::Part* part = parts.find(kind);
  return part ? std::vector(part->data.begin(), part->data.end()) : std::vector<u8>();
}

/// Gives the new listing.
std::string expectSameInterface(std::string_view source, std::string_view flags) {
  const std::vector<u8> before = compile(source, flags), after = reoptimized(before);
  for (const PartKind kind :
       {PartKind::FeatureInfo, PartKind::InputSignature, PartKind::OutputSignature, PartKind::PatchConstantSignature,
        PartKind::PipelineStateValidation, PartKind::RootSignature})
    EXPECT_EQ(partOf(before, kind), partOf(after, kind)) << flags;
  EXPECT_EQ(reflect::toJson(before), reflect::toJson(after)) << flags;
  return listing::disassemble(after);
}

TEST(Reoptimize, KeepsTheLayoutsAndNamesOfBuffers) {
  const char* source = R"(
    struct Light { float3 direction; row_major float2x3 turn; uint kind : 3; uint rest : 9; bool isOn; float1x4 row[2]; };
    cbuffer Frame : register(b2, space1) { float time; Light lights[3]; float4 unused[2]; half3x2 skew; };
    ConstantBuffer<Light> sun[2];
    tbuffer Table { int4 rows[4]; };
    StructuredBuffer<Light> more;
    AppendStructuredBuffer<float2> found;
    Texture2DMS<unorm float2, 4> layers[] : register(t3, space2);
    Texture2D<float> shadow;
    SamplerComparisonState nearer;
    [numthreads(4, 2, 1)] void main(uint i : SV_GroupIndex) {
      found.Append(lights[i].direction.xy * time + sun[i].turn[1].xy + more[i].row[1][0].xy + rows[i].xy + skew[1] +
                   layers[NonUniformResourceIndex(i)].Load(0, 1) + shadow.SampleCmpLevelZero(nearer, time, 0.5));
    })";
  for (const char* flags : {"-T cs_6_0", "-T cs_6_6", "-T cs_6_8 -enable-16bit-types -res-may-alias"})
    expectSameInterface(source, flags);
}

TEST(Reoptimize, KeepsThePackingAndTheRootSignatureOfAPixelShader) {
  const char* source = R"hlsl(
    Texture2D image : register(t0);
    SamplerState smooth : register(s0);
    [earlydepthstencil] [RootSignature("DescriptorTable(SRV(t0)), StaticSampler(s0)")]
    float4 main(float a : A, float4 b : B, nointerpolation uint i : I, float3 c[2] : C) : SV_Target1 {
      [branch] if (a > 0) return image.Sample(smooth, c[i].xy);
      return b;
    })hlsl";
  EXPECT_THAT(expectSameInterface(source, "-T ps_6_2 -pack-optimized -denorm preserve -all-resources-bound"),
              AllOf(HasSubstr("\"fp32-denorm-mode\"=\"preserve\""), HasSubstr("dx.controlflow.hints")));
}

TEST(Reoptimize, KeepsTheOtherStages) {
  const char* source = R"(
    struct Point { float4 position : SV_Position; float2 place : PLACE; };
    struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
    struct Cell { float3 value; uint kind; };
    struct Payload { uint count; Cell grid[2][3]; };
    static float scale = 2;
    Point vertex(float4 p : P, uint view : SV_ViewID) { Point o = {p * view, p.zw}; return o; }
    Patch patch(OutputPatch<Point, 3> points) { Patch o = {points[1].place, scale, 1}; return o; }
    [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
    [patchconstantfunc("patch")] Point hull(InputPatch<Point, 3> points, uint i : SV_OutputControlPointID) { return points[i]; }
    [domain("tri")] float4 domain(Patch p, OutputPatch<Point, 3> points, float3 at : SV_DomainLocation) : SV_Position {
      return points[2].position * at.y + p.inside;
    }
    [maxvertexcount(3)] void geometry(triangle Point points[3], inout TriangleStream<Point> stream) {
      [loop] for (uint i = 0; i < 3; ++i) stream.Append(points[i]);
    }
    groupshared Payload sent;
    [numthreads(2, 1, 1)] void amplify(uint i : SV_GroupIndex) {
      InterlockedAdd(sent.count, 1);
      sent.grid[i][2].value = i;
      DispatchMesh(1, 1, 1, sent);
    }
    [numthreads(3, 1, 1)] [outputtopology("triangle")]
    void mesh(uint i : SV_GroupIndex, in payload Payload got, out vertices Point points[3], out indices uint3 faces[1]) {
      SetMeshOutputCounts(3, 1);
      points[i].position = got.grid[1][i].value.xyzz;
      points[i].place = got.count;
      faces[0] = uint3(0, 1, 2);
    })";
  for (const char* flags : {"-T vs_6_1 -E vertex", "-T hs_6_0 -E hull", "-T ds_6_0 -E domain", "-T gs_6_0 -E geometry",
                            "-T as_6_5 -E amplify", "-T ms_6_5 -E mesh"})
    expectSameInterface(source, flags);
}

TEST(Reoptimize, KeepsAResourceThatOnlyUnoptimisedCodeUses) {
  const char* source = R"(
    Buffer<float> first, second;
    RWBuffer<float> output;
    [numthreads(1, 1, 1)] void main() { output[0] = (first[0] + second[0]) - first[0] * 2 + first[0]; })";
  const std::vector<u8> before = compile(source, "-Od"), after = reoptimized(before);
  EXPECT_EQ(partOf(before, PartKind::PipelineStateValidation), partOf(after, PartKind::PipelineStateValidation));
}

TEST(Reoptimize, KeepsPreciseArithmetic) {
  const std::string body =
      "precise float big = input[0] + 16777216.0; precise float back = big - 16777216.0; put(back);";
  const std::vector<u8> after = reoptimized(compile(shaderAround(body, "float"), "-Od"));
  EXPECT_EQ(runContainer(after, {.input = {1.0}}, ""), Uints{0});
  EXPECT_THAT(listing::disassemble(after), Not(HasSubstr("fast")));
}

TEST(Reoptimize, KeepsAWaveOperationOnTheWayOutOfItsLoop) {
  const char* source = R"(
    RWStructuredBuffer<uint> output;
    [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
      uint peers;
      for (;;) if (WaveReadLaneFirst(i / 3) == i / 3) { peers = WaveActiveCountBits(true); break; }
      output[i] = peers;
    })";
  EXPECT_EQ(runContainer(reoptimized(compile(source)), {}, ""), (Uints{3, 3, 3, 1}));
}

TEST(Reoptimize, LeavesAStrippedContainerStripped) {
  const std::vector<u8> after = reoptimized(compile(
      shaderAround("put(scale);", "uint", "cbuffer C : register(b0) { uint scale; float2x2 m; };"), "-Qstrip_reflect"));
  EXPECT_TRUE(partOf(after, PartKind::Statistics).empty());
  EXPECT_EQ(runContainer(after, {.input = {7, 0, 0, 0}}, ""), Uints{7});
}

TEST(Reoptimize, RefusesWhatIsNotOneShader) {
  EXPECT_THAT(runReoptimizer(compile("export int f() { return 1; }", "-T lib_6_3")).diagnostics,
              HasSubstr("-reoptimize needs one shader, and 'in.dxil' is a library; use -link to make one"));
  const std::vector<u8> rootSignature = runCompiler("#define RS \"CBV(b0)\"", "-T rootsig_1_1 -E RS").container;
  EXPECT_THAT(runReoptimizer(rootSignature).diagnostics, HasSubstr("'in.dxil' holds no program"));
  EXPECT_THAT(runReoptimizer(std::vector<u8>(40)).diagnostics, HasSubstr("in.dxil: at byte 0"));
}

TEST(Reoptimize, TakesItsTargetFromTheContainer) {
  const auto withProfile = [] { runReoptimizer({}, {"-T", "cs_6_0"}); };
  EXPECT_THAT(
      withProfile,
      testing::Throws<driver::OptionError>(testing::Field(
          &driver::OptionError::message,
          "-reoptimize keeps the container's target and no debug information, so it takes no -T, -spirv, -Zi or -Zs")));
}

TEST(Reoptimize, BlamesTheInputForBeingInvalid) {
  const std::vector<u8> invalid =
      runCompiler(shaderAround("float unset; put(unset + input[0]);", "float"), "-Vd").container;
  EXPECT_THAT(runReoptimizer(invalid).diagnostics,
              testing::ContainsRegex("error: in.dxil: .*Instr.NoReadingUninitialized"));
}

} // namespace
} // namespace dxilc::test
