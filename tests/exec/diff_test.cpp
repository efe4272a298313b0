#include "base/format.h"
#include "run/exec/diff.h"
#include "run/exec/shader.h"
#include "support/hlsl.h"

#include <gtest/gtest.h>

namespace dxilc::exec {
namespace {

using enum DiffResult::Verdict;

constexpr const char* computeFrame =
    "cbuffer C {{ uint count; }} StructuredBuffer<float4> input; RWStructuredBuffer<float> output;"
    "[numthreads(8, 1, 1)] void main(uint i : SV_DispatchThreadID) {{"
    "  if (i >= count) return; float4 v = input[i]; precise float r = 0; {} }}";
constexpr const char* vertexFrame = "float4 main(float4 v : V, uint i : SV_VertexID) : SV_Position {{ return {}; }}";
constexpr const char* pixelFrame = "Texture2D t; SamplerState s; float4 main(float2 v : V) : SV_Target {{ {} }}";
constexpr const char* heapFrame =
    "float4 main(int3 at : AT) : SV_Target {{ Texture2D<float> one = ResourceDescriptorHeap[0];"
    "Texture2D<float4> four = ResourceDescriptorHeap[0]; float a; float4 b; {} return a + b; }}";
constexpr const char* integerFrame =
    "cbuffer C {{ uint mode, count; }} StructuredBuffer<uint> input; RWStructuredBuffer<uint> output;"
    "groupshared uint cells[8]; [numthreads(8, 1, 1)] void main(uint i : SV_DispatchThreadID) {{"
    "  uint x = input[i], y = input[i + 64]; {} }}";

struct Comparison {
  const char* stage;
  const char* frame;
  const char* first;
  const char* second;
  DiffResult::Verdict verdict;
};

/// In both orders.
void expectVerdicts(std::initializer_list<Comparison> comparisons) {
  for (const auto& [stage, frame, first, second, verdict] : comparisons) {
    const std::string flags = fmt::format("-T {}_6_6", stage);
    const Shader one(test::compile(fmt::format(fmt::runtime(frame), first), flags));
    const Shader other(test::compile(fmt::format(fmt::runtime(frame), second), flags));
    const DiffResult forward = diff(one, other, {.trials = 2});
    const DiffResult backward = diff(other, one, {.trials = 2});
    EXPECT_EQ(forward.verdict, verdict) << second << '\n' << forward.describe();
    EXPECT_EQ(backward.verdict, verdict) << second << '\n' << backward.describe();
    EXPECT_EQ(forward.comparedWords, backward.comparedWords) << second;
  }
}

TEST(Diff, TellsMistakesFromRounding) {
  expectVerdicts({
      {"cs", computeFrame, "r = v.x + v.y - v.z - v.w; output[i] = r;", "r = v.x - v.w + (v.y - v.z); output[i] = r;",
       Same},
      {"cs", computeFrame, "output[i] = v.x;", "output[i] = v.x * 1.001;", Different},
      {"cs", computeFrame, "output[i] = v.x;", "output[i] = v.x; output[i + 99] = 0;", Different},
      {"cs", computeFrame, "output[i] = v.x;", "if (i + 1 < count) output[i] = v.x;", Different},
      {"cs", computeFrame, "", "", CannotJudge},
      {"cs", computeFrame, "output[i] = frac(sin(i * 0.1 + 1.1) * 1e6);",
       "output[i] = 1 - frac(sin(i * 0.1 + 1.1) * 1e6);", CannotJudge},
      {"ps", heapFrame, "a = one.Load(at); b = four.Load(at);", "b = four.Load(at); a = one.Load(at);", Same},
      {"vs", vertexFrame, "v * 2 + i", "v + v + i", Same},
      {"vs", vertexFrame, "v", "v.xywz", Different},
      {"ps", pixelFrame, "return t.Sample(s, v);", "return t.SampleGrad(s, v, ddx_coarse(v), ddy_coarse(v));", Same},
      {"ps", pixelFrame, "return t.Sample(s, v);", "return t.SampleLevel(s, v, 0);", Different},
      {"ps", pixelFrame, "[branch] if (frac(v.x * 4) < 0.9) return t.Sample(s, v); return 0;",
       "return t.Sample(s, v) * (frac(v.x * 4) < 0.9);", Same},
      {"ps", pixelFrame, "clip(v.x - 0.5); return 0;", "clip(v.y - 0.5); return 0;", Different},
  });
}

TEST(Diff, DrawsInputsNearWhatIsCompared) {
  expectVerdicts({
      {"cs", integerFrame, "InterlockedAdd(output[min(uint(asfloat(x) / 500), 3)], 1);",
       "InterlockedAdd(output[min(uint(asfloat(x) / 500), 2)], 1);", Different},
      {"cs", integerFrame, "output[i] = x - 5 < 77777;", "output[i] = x - 5 <= 77777;", Different},
      {"cs", integerFrame, "output[i] = mode == 0xBEEF && count == 12345 ? x : 0;",
       "output[i] = mode == 0xBEEF && count == 12345 ? y : 0;", Different},
      {"cs", integerFrame, "switch (x >> 12) { case 999: output[i] = 1; break; case 4: output[i] = y; }",
       "switch (x >> 12) { case 999: output[i] = 2; break; case 4: output[i] = y; }", Different},
      {"ps", pixelFrame, "return v.x > 0.375;", "return v.x >= 0.375;", Different},
      {"ps", pixelFrame, "return min(v.x, 900);", "return min(v.x, 901);", Different},
  });
}

TEST(Diff, LetsThreadsMeetTheEndOfABuffer) {
  expectVerdicts({{"cs", integerFrame, "input.GetDimensions(x, y); output[i] = i * 48 < x;",
                   "input.GetDimensions(x, y); output[i] = i * 48 <= x;", Different}});
}

TEST(Diff, MatchesSignaturesBySemantic) {
  const char* body = "{} {{ a = p + q; b = p - q; }}";
  const char* plain = "void main(float2 p : P0, float2 q : P1, out float2 a : A, out float2 b : B)";
  expectVerdicts({
      {"vs", body, plain, "void main(float2 q : p1, float2 p : P, out float2 b : B0, out float2 a : a)", Same},
      {"vs", body, plain, "void main(float2 p : P1, float2 q : P0, out float2 a : A, out float2 b : B)", Different},
      {"vs", body, plain, "void main(float2 p : P0, float2 q : P1, out float2 a : B, out float2 b : A)", Different},
      {"vs", body, plain, "void main(float2 p : P0, float2 q : P1, out float2 a : A, out float2 b : C)", Different},
      {"vs", "{}", "void main(float p[2] : P, out float a[2] : A) { a = p; }",
       "void main(float q : P1, float p : P0, out float b : A1, out float a : A0) { a = p; b = q; }", Same},
  });
}

TEST(Diff, GivesHeapIndicesDifferentValues) {
  const char* frame =
      "cbuffer C {{ uint p, q; }} [numthreads(1, 1, 1)] void main() {{"
      "RWBuffer<uint> a = ResourceDescriptorHeap[p]; RWBuffer<uint> b = ResourceDescriptorHeap[q]; {} }}";
  expectVerdicts({{"cs", frame, "a[0] = 77; a[1] = b[0];", "a[1] = b[0]; a[0] = 77;", Same}});
}

TEST(Diff, HoldsNothingUndefinedAgainstEither) {
  expectVerdicts({
      {"cs", integerFrame, "output[i] = x / count;", "output[i] = count ? x / count : 5;", Same},
      {"cs", integerFrame, "output[99] = i; output[i] = x;", "output[99] = ~i; output[i] = x;", Same},
      {"cs", integerFrame, "output[99] = i; output[i] = x;", "output[99] = ~i; output[i] = y;", Different},
      {"cs", integerFrame, "cells[i % 8] = x; GroupMemoryBarrierWithGroupSync(); output[i] = cells[~i % 8];",
       "cells[i % 8] = x; output[i] = cells[~i % 8];", CannotJudge},
      {"vs", "void main(float v : V, out float a : A, out float b : B) {{ a = v; {} }}", "b = 0;", "float u; b = u;",
       CannotJudge},
  });
}

} // namespace
} // namespace dxilc::exec
