#include "run/exec/dispatch.h"
#include "run/exec/error.h"
#include "run/exec/shader.h"
#include "run/exec/texture.h"
#include "support/hlsl.h"

#include <gtest/gtest.h>

namespace dxilc::exec {
namespace {

using test::Floats;
using test::Ints;
using test::Uints;

std::string kernel(std::string_view threads, std::string_view body, std::string_view declarations = {}) {
  return fmt::format("RWStructuredBuffer<uint> output : register(u0);\n{}\n"
                     "[numthreads({})] void main(uint i : SV_GroupIndex, uint3 id : SV_DispatchThreadID) {{ {} }}",
                     declarations, threads, body);
}

Uints runEight(std::string_view body, u32 waveSize = 32) {
  return test::run(kernel("8, 1, 1", body), {.waveSize = waveSize});
}

TEST(Waves, ReconvergeAfterBranchesAndLoops) {
  EXPECT_EQ(runEight("uint n = i < 3 ? WaveActiveSum(1) : WaveActiveSum(10); output[i] = n + WaveActiveSum(100);"),
            (Uints{803, 803, 803, 850, 850, 850, 850, 850}));
  EXPECT_EQ(runEight("uint n = 0; for (uint k = 0; k < i; ++k) { if (i % 2) continue; n += WaveActiveSum(1); }"
                     "output[i] = n;"),
            (Uints{0, 0, 6, 0, 10, 0, 12, 0}));
  EXPECT_EQ(runEight("for (uint k = 0;; ++k) if (k == i / 3) { output[i] = WaveActiveSum(1); break; }"),
            (Uints{3, 3, 3, 3, 3, 3, 2, 2}));
}

TEST(Waves, FollowTheWaveSize) {
  EXPECT_EQ(runEight("output[i] = WavePrefixSum(i);", 4), (Uints{0, 0, 1, 3, 0, 4, 9, 15}));
  EXPECT_EQ(test::run(kernel("128, 1, 1", "uint4 b = WaveActiveBallot(i % 32 == i / 32); if (i < 4) output[i] = b[i];"),
                      {.waveSize = 128}),
            (Uints{1, 2, 4, 8}));
  EXPECT_EQ(test::run(kernel("1, 1, 1", "output[0] = WaveGetLaneCount();", "[WaveSize(16)]")), Uints{16});
}

TEST(Waves, PartitionAndExchange) {
  EXPECT_EQ(runEight("output[i] = WaveMultiPrefixSum(i, WaveMatch(i % 2));"), (Uints{0, 0, 0, 1, 2, 4, 6, 9}));
  EXPECT_EQ(runEight("output[i] = QuadReadAcrossDiagonal(i) * 10 + WaveReadLaneAt(i, 7 - i);"),
            (Uints{37, 26, 15, 4, 73, 62, 51, 40}));
  EXPECT_EQ(test::run(kernel("4, 2, 1", "output[i] = ddx_fine(float(i * i)) * 100 + ddy_coarse(float(i));")),
            (Uints{104, 104, 504, 504, 904, 904, 1304, 1304}));
}

TEST(Groups, ShareMemoryAcrossBarriers) {
  const std::string source = kernel("8, 1, 1",
                                    "cells[i] = id.x; if (i == 0) total = 0; GroupMemoryBarrierWithGroupSync();"
                                    "InterlockedAdd(total, cells[7 - i] * i); GroupMemoryBarrierWithGroupSync();"
                                    "output[id.x / 8] = total;",
                                    "groupshared uint cells[8], total;");
  EXPECT_EQ(test::run(source, {.groups = {2, 1, 1}, .waveSize = 4}), (Uints{56, 280}));
}

TEST(Values, SwapThroughPhis) {
  EXPECT_EQ(test::evaluate("uint a = 1, b = 2; for (uint k = 0; k < input[0]; ++k) { uint t = a; a = b; b = t; }"
                           "put(a); put(b);",
                           {.input = {3}}),
            (Uints{2, 1}));
}

TEST(Values, FollowDirect3DAtTheEdges) {
  EXPECT_EQ(
      test::evaluate("put(7 / input[0]); put(input[99]); put(uint(asfloat(input[1]))); put(firstbithigh(input[0]));",
                     {.input = {0, -1.0}}),
      (Uints{~0U, 0, 0, ~0U}));
  const char* doubledDenormal = "put(asuint(asfloat(input[0]) * 2));";
  EXPECT_EQ(test::evaluate(doubledDenormal, {.input = {3}}), Uints{0});
  EXPECT_EQ(test::evaluate(doubledDenormal, {.input = {3}, .flags = "-denorm preserve"}), Uints{6});
}

TEST(Hazards, AreReported) {
  const std::tuple<const char*, Hazard::Kind, const char*> cases[] = {
      {"cells[i + 1] = 1; output[0] = cells[1];", Hazard::Kind::OutOfBounds, "in thread (7, 0, 0)"},
      {"uint a[3] = {i, 2, 3}; output[i] = a[i];", Hazard::Kind::OutOfBounds, "local variable of 12 bytes"},
      {"if (i < 5) cells[i] = 1; output[i] = cells[i] + 1;", Hazard::Kind::UndefinedStore, "in thread (5, 0, 0)"},
      {"if (i) cells[i] = 1; [branch] if (cells[i]) output[i] = 1;", Hazard::Kind::UndefinedBranch, "br i1"},
      {"if (i < 4) GroupMemoryBarrierWithGroupSync();", Hazard::Kind::DivergentBarrier, "dx.op.barrier"},
      {"if (i != 1) GroupMemoryBarrierWithGroupSync();", Hazard::Kind::DivergentBarrier, "dx.op.barrier"},
      {"while (output[0] == 0) ++output[1];", Hazard::Kind::StepLimit, "step limit"},
  };
  for (const auto& [body, kind, words] : cases) {
    const Shader shader(test::compile(kernel("8, 1, 1", body, "groupshared uint cells[8];")));
    Resource output{.bytes = std::vector<u8>(64)};
    FixedBindings bindings;
    bindings.bind({Table::UnorderedAccess}, output);
    const Outcome outcome = dispatch(decode(shader), bindings, {.waveSize = 4, .stepLimit = 1000});
    ASSERT_FALSE(outcome.hazards.empty()) << body;
    EXPECT_EQ(outcome.hazards[0].kind, kind) << body;
    EXPECT_NE(outcome.hazards[0].message.find(words), std::string::npos) << outcome.hazards[0].message;
  }
}

TEST(Hazards, LeaveOutAnUndefinedValueThatIsNotChosen) {
  EXPECT_EQ(test::run(kernel("2, 1, 1", "if (i) cells[i] = 5; uint v = cells[i]; output[i] = select(i != 0, v, 9);",
                             "groupshared uint cells[2];")),
            (Uints{9, 5}));
}

Resource floatTexture(const Extent& extent, const Floats& texels) {
  Resource texture{.bytes = std::vector<u8>(texels.size() * 4), .format = {Encoding::Float}, .extent = extent};
  std::memcpy(texture.bytes.data(), texels.data(), texture.bytes.size());
  return texture;
}

TEST(Textures, FilterAndAddress) {
  using enum Sampler::Address;
  Resource texture = floatTexture({.width = 2, .height = 2, .levels = 2}, {1, 2, 3, 4, 10});
  const std::tuple<Sampler::Address, double, double, float> cases[] = {
      {Clamp, 0.5, 0, 1.5F},  {Clamp, 1.25, 0, 2}, {Wrap, 1.25, 0, 1},        {Mirror, 1.75, 0, 1},
      {Border, 1.0, 0, 1.0F}, {Clamp, 0.5, 7, 10}, {MirrorOnce, -0.75, 0, 2}, {Clamp, 0.25, 0.5, 5.5F}};
  for (const auto& [address, u, level, expected] : cases) {
    const Sampler sampler{.linearMip = true, .address = {address, address, address}};
    const TextureFilter filter(texture, sampler, ops::ResourceKind::Texture2D, {u, 0.25}, {}, std::nullopt);
    EXPECT_EQ(asFloat(filter.sample(level, Scalar::F32)[0]), expected) << u << ' ' << level;
  }
}

TEST(Textures, PickTheFaceOfACube) {
  Resource cube = floatTexture({.width = 1, .layers = 6}, {0, 1, 2, 3, 4, 5});
  const Sampler sampler;
  for (u32 face = 0; face < 6; ++face) {
    std::array<double, 4> direction{0.1, 0.2, 0.3};
    direction[face / 2] = face % 2 == 0 ? 2 : -2;
    const TextureFilter filter(cube, sampler, ops::ResourceKind::TextureCube, direction, {}, std::nullopt);
    EXPECT_EQ(asFloat(filter.sample(0, Scalar::F32)[0]), face);
  }
}

TEST(Shaders, SurviveAnyDamagedByte) {
  const std::vector<u8> sound = test::compile(
      kernel("2, 1, 1", "uint a[2] = {i, 3}; for (uint k = 0; k < i; ++k) output[k] = WaveActiveSum(a[k]);"),
      "-Qstrip_reflect");
  u32 refusals = 0;
  for (size_t at = 0; at < sound.size(); ++at) {
    std::vector<u8> damaged = sound;
    damaged[at] ^= 1 << at % 8;
    Resource output{.bytes = std::vector<u8>(64)};
    FixedBindings bindings;
    bindings.bind({Table::UnorderedAccess}, output);
    try {
      dispatch(decode(Shader(damaged)), bindings, {.stepLimit = 1000});
    } catch (const Error&) {
      ++refusals;
    }
  }
  EXPECT_GT(refusals, 100U);
}

} // namespace
} // namespace dxilc::exec
