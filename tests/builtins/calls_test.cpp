#include "base/format.h"
#include "support/hlsl.h"

#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

constexpr const char* callPrelude = R"(
  bool b; int i; uint u; int64_t l; float f; double d; min16float m; min16int mi;
  float2 f2; float3 f3; float4 f4; int2 i2; int3 i3; uint2 u2; uint3 u3; float3x4 f34; float2x2 f22;
  SamplerState s; SamplerComparisonState cmp;
  Texture1DArray line_; Texture2D tex; Texture2D<uint> ids; Texture3D volume; TextureCubeArray cubes;
  Texture2DMS<float4> multi; RWTexture2D<float2> image; RWTexture2D<int> counts; RWBuffer<double> doubles;
  RWBuffer<uint2> pairs; ByteAddressBuffer bytes; AppendStructuredBuffer<float> queue;
  FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback; RaytracingAccelerationStructure scene;
  template <typename T, typename U> void hasType(U) { _Static_assert(std::is_same<T, U>::value, "wrong type"); }
)";

std::string pixelShader(const std::string& body) {
  return callPrelude + ("float4 main() : SV_Target {\n" + body + ";\nreturn 0; }");
}

TEST(BuiltinCalls, ResultTypes) {
  const std::pair<std::string, std::string> calls[] = {
      {"max(f3, i)", "float3"},      {"max(i2, u3)", "uint2"},         {"max(m, 1.5)", "min16float"},
      {"max(m, i)", "min16float"},   {"max(b, b)", "float"},           {"max(l, u)", "uint64_t"},
      {"max(f34, f22)", "float2x2"}, {"sqrt(i2)", "float2"},           {"sqrt(d)", "float"},
      {"rcp(d)", "double"},          {"reversebits(mi)", "int"},       {"countbits(l)", "uint"},
      {"isnan(f22)", "bool2x2"},     {"dot(i2, f3)", "float"},         {"mul(f3, f34)", "float4"},
      {"mul(f34, f4)", "float3"},    {"mul(f22, f34)", "float2x4"},    {"transpose(f34)", "float4x3"},
      {"cross(f4, 1)", "float3"},    {"select(f2 > 0, i, 1)", "int2"}, {"ids.Gather(s, f2)", "uint4"},
      {"bytes.Load(0)", "uint"},     {"bytes.Load<int3>(0)", "int3"},  {"tex.SampleCmp(cmp, f2, f)", "float"},
  };
  for (const auto& [call, type] : calls) {
    const std::string check = fmt::format("hasType<{}>({})", type, call);
    EXPECT_EQ(diagnosticsOf(pixelShader(check), "-T ps_6_6 -no-warnings"), "") << call;
  }
}

TEST(BuiltinCalls, Errors) {
  const std::pair<std::string, std::string> calls[] = {
      {"lerp(f, f)", "does not take 2 arguments"},
      {"cross(f3, f2)", "'float3 cross(float3 a, float3 b)' cannot take 'float2' as argument 2"},
      {"max(f4, f22)", "cannot take 'float2x2' as argument 2"},
      {"asuint(d)", "no overload of 'asuint' takes (double)"},
      {"WaveActiveBitOr(i)", "cannot take 'int' as argument 1"},
      {"tex.Sample(cmp, f2)", "cannot take 'SamplerComparisonState' as argument 1"},
      {"tex.SampleLevel(s, f2, f2)", "cannot take 'float2' as argument 3"},
      {"tex[u3]", "cannot be indexed by 'uint3'"},
      {"ids.Sample(s, f2)", "before shader model 6.7"},
      {"tex.GatherRaw(s, f2)", "cannot read a texture of 'float4'"},
      {"tex.Load<float>(i3)", "takes no template argument"},
      {"bytes.Load<SamplerState>(0)", "cannot hold 'SamplerState'"},
      {"InterlockedAdd(image[u2].x, 1)", "cannot take 'float' as argument 1"},
      {"InterlockedAdd(pairs[0].x, 1)", "needs a typed resource of scalars"},
      {"AddUint64(u3, u3)", "takes uint2 or uint4"},
      {"Barrier(UAV_MEMORY, DEVICE_SCOPE)", "needs shader model 6.8"},
      {"Barrier(16, 0)", "may only have the bits 0xf"},
      {"CallShader(0, f2)", "needs a struct here, not 'float2'"},
      {"RayQuery<0, 1> query", "needs shader model 6.9"},
      {"tex2D(s, f2)", "'tex2D' is not supported"},
  };
  for (const auto& [call, message] : calls) {
    const std::string errors = diagnosticsOf(pixelShader(call), "-T ps_6_6");
    EXPECT_NE(errors.find(message), std::string::npos) << call << '\n' << errors;
  }
  EXPECT_NE(diagnosticsOf(pixelShader("Barrier(UAV_MEMORY, GROUP_SYNC)"), "-T ps_6_8").find("no thread group"),
            std::string::npos);
}

/// The calls of a DXIL function in a listing, as their operands after the opcode, with `_` for each variable.
std::string operandsOf(std::string_view listing, const std::string& function) {
  std::string calls;
  const std::string callee = "@dx.op." + function + "(i32 ";
  for (size_t at = listing.find(callee); at != std::string::npos; at = listing.find(callee, at + 1)) {
    std::string_view rest = listing.substr(at, listing.find(')', at) - at);
    calls += calls.empty() ? "(" : " (";
    for (size_t comma = rest.find(", "); comma != std::string::npos; comma = rest.find(", ")) {
      rest.remove_prefix(comma + 2);
      const std::string_view operand = rest.substr(0, rest.find(','));
      const std::string_view value = operand.substr(operand.rfind(' ') + 1);
      calls += calls.back() == '(' ? "" : " ";
      calls += value[0] == '%' ? "_" : value.substr(0, value.find(".000000e+00"));
    }
    calls += ')';
  }
  return calls;
}

TEST(BuiltinCalls, OperandsOfResourceOperations) {
  struct Expansion {
    std::string body, function, operands;
  };
  const Expansion expansions[] = {
      {"return tex.Sample(s, f2)", "sample.f32", "(_ _ _ _ undef undef 0 0 undef undef)"},
      {"return line_.SampleBias(s, f2, 2, -3, 4)", "sampleBias.f32", "(_ _ _ _ undef undef -3 undef undef 2 4)"},
      {"return cubes.SampleCmpGrad(cmp, f4, 1, 2, 3, 4)", "sampleCmpGrad.f32",
       "(_ _ _ _ _ _ undef undef undef 1 2 2 2 3 3 3 4)"},
      {"return volume.SampleLevel(s, f3, 5, int3(1, 2, 3))", "sampleLevel.f32", "(_ _ _ _ _ undef 1 2 3 5)"},
      {"return line_.CalculateLevelOfDetailUnclamped(s, f)", "calculateLOD.f32", "(_ _ _ undef undef false)"},
      {"return tex.GatherCmpBlue(cmp, f2, 7)", "textureGatherCmp.f32", "(_ _ _ _ undef undef 0 0 2 7)"},
      {"return ids.GatherGreen(s, 0, 1, 2, 3, 4)", "textureGather.i32",
       "(_ _ 0 0 undef undef 1 1 1) (_ _ 0 0 undef undef 2 2 1) (_ _ 0 0 undef undef 3 3 1) "
       "(_ _ 0 0 undef undef 4 4 1)"},
      {"return tex.Load(int3(1, 2, 3), 4)", "textureLoad.f32", "(_ 3 1 2 undef 4 4 undef)"},
      {"return tex.mips[3][uint2(1, 2)]", "textureLoad.f32", "(_ 3 1 2 undef undef undef undef)"},
      {"return multi.sample[5][u2]", "textureLoad.f32", "(_ 5 _ _ undef undef undef undef)"},
      {"image[u2].y = 7", "textureStore.f32", "(_ _ _ undef _ 7 _ _ 15)"},
      {"doubles[3] = d", "bufferStore.i32", "(_ 3 undef _ _ _ _ 15)"},
      {"InterlockedMax(counts[uint2(1, 2)], 3u)", "atomicBinOp.i32", "(_ 5 1 2 undef 3)"},
      {"float4 n; cubes.GetDimensions(2, n.x, n.y, n.z, n.w); return n", "getDimensions", "(_ 2)"},
      {"uint n; tex.Load(i3, 0, n); return CheckAccessFullyMapped(n)", "checkAccessFullyMapped.i32", "(_)"},
      {"queue.Append(f)", "bufferUpdateCounter", "(_ 1)"},
      {"feedback.WriteSamplerFeedbackBias(tex, s, f2, 2)", "writeSamplerFeedbackBias",
       "(_ _ _ _ _ undef undef 2 undef)"},
      {"RayQuery<0> q; q.TraceRayInline(scene, 0, 1, (RayDesc)0); return q.CommittedWorldToObject4x3()[3][1]",
       "rayQuery_StateMatrix.f32", "(_ 1 3)"},
  };
  for (const auto& [body, function, operands] : expansions)
    EXPECT_EQ(operandsOf(listingOf(pixelShader(body), "-T ps_6_8"), function), operands) << body;
}

TEST(BuiltinCalls, TessellationFactorsFollowThePartitioning) {
  const std::string source = R"(
    struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
    Factors patch() {
      float3 edges; float inside, unrounded;
      ProcessTriTessFactorsMax(float3(0.5, 4.5, 5), 0.2, edges, inside, unrounded);
      Factors factors = {edges, inside};
      return factors;
    }
    [domain("tri")] [partitioning(MODE)] [outputtopology("point")] [outputcontrolpoints(1)] [patchconstantfunc("patch")]
    float main() : VALUE { return 0; })";
  const std::pair<std::string, std::string> partitionings[] = {
      {"integer", "(0 0 0 1) (0 1 0 5) (0 2 0 5) (1 0 0 1)"},
      {"pow2", "(0 0 0 1) (0 1 0 8) (0 2 0 8) (1 0 0 1)"},
      {"fractional_even", "(0 0 0 2) (0 1 0 4.500000e+00) (0 2 0 5) (1 0 0 2)"},
      {"fractional_odd", "(0 0 0 1) (0 1 0 4.500000e+00) (0 2 0 5) (1 0 0 3)"},
  };
  for (const auto& [mode, stores] : partitionings)
    EXPECT_EQ(operandsOf(listingOf(source, "-T hs_6_0 -DMODE=\"" + mode + '"'), "storePatchConstant.f32"), stores);
}

TEST(BuiltinCalls, HelperLanesAreEmulatedInOlderModels) {
  const std::string source = pixelShader("clip(f); return IsHelperLane()");
  EXPECT_EQ(operandsOf(listingOf(source, "-T ps_6_0"), "coverage.i32"), "()");
  EXPECT_EQ(operandsOf(listingOf(source, "-T ps_6_6"), "isHelperLane.i1"), "()");
}

} // namespace
} // namespace dxilc::test
