#include "base/format.h"
#include "run/exec/dispatch.h"
#include "run/exec/shader.h"
#include "run/trace/debug_shader.h"
#include "run/trace/hazard_lines.h"
#include "support/case_files.h"
#include "support/hlsl.h"

#include <gtest/gtest.h>

namespace dxilc::exec {
namespace {

/// Two groups of two waves run the body.
std::string racingKernel(std::string_view body) {
  return fmt::format("RWStructuredBuffer<uint> plain : register(u0); RWTexture2D<uint> image : register(u1);"
                     "globallycoherent RWStructuredBuffer<uint> coherent : register(u2);"
                     "RWStructuredBuffer<uint> output : register(u3); RWByteAddressBuffer raw : register(u4);"
                     "groupshared uint cells[8], total; groupshared uint16_t halves[8];\n"
                     "#define SYNC GroupMemoryBarrierWithGroupSync();\n"
                     "[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex, uint g : SV_GroupID) {{"
                     "  uint id = g * 8 + i, old; {} }}",
                     body);
}

Outcome runTwoGroups(const Program& program, Races races) {
  std::vector<Resource> resources(5, {.bytes = std::vector<u8>(64), .extent = {.width = 4, .height = 4}});
  FixedBindings bindings;
  for (u32 i = 0; i < resources.size(); ++i)
    bindings.bind({Table::UnorderedAccess, 0, i}, resources[i]);
  return dispatch(program, bindings, {.groupCount = {2, 1, 1}, .waveSize = 4, .races = races});
}

/// Empty if there is none.
std::string firstRaceIn(std::string_view body, Races races = Races::Harmful) {
  const Shader shader(test::compile(racingKernel(body), "-T cs_6_8 -enable-16bit-types"));
  const Outcome outcome = runTwoGroups(decode(shader), races);
  return !outcome.hazards.empty() && outcome.hazards[0].kind == Hazard::Kind::Race ? outcome.hazards[0].message : "";
}

TEST(Races, AreReported) {
  const std::pair<const char*, const char*> cases[] = {
      {"cells[i] = i; output[id] = cells[i ^ 1];", "element 1 of groupshared 'cells' is read by thread (0, 0, 0)"},
      {"cells[i] = i; SYNC output[id] = cells[0]; if (i == 7) cells[g] = 9;", "also read by thread"},
      {"cells[i] = i; GroupMemoryBarrier(); output[id] = cells[7 - i];", "no barrier syncs"},
      {"cells[i] = i; DeviceMemoryBarrierWithGroupSync(); output[id] = cells[7 - i];", "does not order groupshared"},
      {"plain[id] = i; SYNC output[id] = plain[id ^ 4];", "does not order UAVs"},
      {"plain[id] = i; Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC); output[id] = plain[id ^ 4];", "UAVs"},
      {"total = 0; SYNC InterlockedAdd(total, 1); output[id] = total;", "also updated atomically"},
      {"if (i == 0) total = 0; InterlockedAdd(total, 1); SYNC output[id] = total;", "is updated atomically"},
      {"total = 0; SYNC total = total + 1; SYNC output[id] = total;", "also read"},
      {"total = 0; SYNC if (i % 4 < 2) total = 1; output[id] = total;", "is read by thread (2, 0, 0)"},
      {"halves[i] = uint16_t(i); output[id] = halves[i ^ 1];", "element 1 of groupshared 'halves'"},
      {"raw.Store(id * 4, 1); raw.Store<uint16_t>((id ^ 1) * 4 + 2, 7);", "byte 6 of u4"},
      {"image[uint2(1, 2)] = i;", "texel (1, 2) of u1"},
      {"plain[g] = WaveGetLaneIndex();", "lanes store different values at once"},
      {"cells[i] = WaveGetLaneIndex(); output[id] = cells[i ^ 4];", "no barrier syncs"},
      {"plain[i] = g; AllMemoryBarrierWithGroupSync();", "nothing orders the two groups"},
      {"if (g) output[i] = coherent[i]; else coherent[i] = 1;", "also written by thread (0, 0, 0) of group (0, 0, 0)"},
      {"if (i) return; plain[g] = 1; DeviceMemoryBarrier(); InterlockedAdd(plain[9], 1, old);"
       "if (old == 1) output[0] = plain[0];",
       "not globallycoherent"},
      {"if (i) return; coherent[g] = 1; InterlockedAdd(plain[9], 1, old); if (old == 1) output[0] = coherent[0];",
       "no DeviceMemoryBarrier"},
  };
  for (const auto& [body, words] : cases) {
    const std::string race = firstRaceIn(body);
    EXPECT_NE(race.find(words), std::string::npos) << body << '\n' << race;
    EXPECT_EQ(firstRaceIn(body, Races::None), "") << body;
  }
}

TEST(Races, AreMildBetweenALoadAndAnAtomicOperation) {
  const Shader shader(
      test::compile(racingKernel("InterlockedMax(plain[0], id); output[id] = plain[0];"), "-enable-16bit-types"));
  for (const Races races : {Races::Harmful, Races::All}) {
    const Outcome outcome = runTwoGroups(decode(shader), races);
    ASSERT_FALSE(outcome.hazards.empty());
    for (const Hazard& hazard : outcome.hazards)
      EXPECT_EQ(hazard.isMild, races == Races::Harmful) << hazard.message;
  }
}

TEST(Races, LeaveOutWhatIsOrdered) {
  for (const char* body : {
           "cells[i] = i; SYNC output[id] = cells[7 - i];",
           "cells[i] = i; Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC); output[id] = cells[7 - i];",
           "plain[id] = i; DeviceMemoryBarrierWithGroupSync(); output[id] = plain[id ^ 4];",
           "plain[id] = i; DeviceMemoryBarrier(); SYNC output[id] = plain[id ^ 4];",
           "plain[id] = i; Barrier(plain, GROUP_SCOPE | GROUP_SYNC); output[id] = plain[id ^ 4];",
           "old = plain[id ^ 4]; SYNC plain[id] = old + 1;",
           "InterlockedAdd(plain[0], 1, old); output[old] = id;",
           "halves[i] = uint16_t(i); raw.Store<uint16_t>(id * 2, halves[i]);",
           R"(coherent[id] = 1; DeviceMemoryBarrierWithGroupSync(); if (i == 0) InterlockedAdd(plain[0], 1, total);
              SYNC if (total == 1) { output[i] = coherent[i]; if (i == 0) plain[0] = 0; })",
       })
    EXPECT_EQ(firstRaceIn(body, Races::All), "") << body;
}

TEST(Races, LeaveOutHarmlessIdiomsUnlessAsked) {
  for (const char* body : {
           "plain[0] = 7;",
           "cells[g] = g; output[id] = cells[g + plain[0]];",
           "plain[i] = 3; DeviceMemoryBarrierWithGroupSync(); output[id] = plain[7 - i];",
           "cells[i] = WaveGetLaneIndex(); output[id] = cells[i ^ 1];",
           "if (i) return; old = 0; while (g && old == 0) old = coherent[g - 1]; coherent[g] = old + 1;",
           R"(if (i) return; old = 0; while (g && old == 0) old = coherent[g - 1];
              InterlockedAdd(coherent[g], old + 1); if (coherent[1 - g]) output[g] = 1;)",
       }) {
    EXPECT_EQ(firstRaceIn(body), "") << body;
    EXPECT_NE(firstRaceIn(body, Races::All), "") << body;
  }
}

TEST(Races, ShowEachNeededBarrierOfTheKernels) {
  constexpr std::string_view barrier = "GroupMemoryBarrierWithGroupSync();";
  std::vector<std::string> spare;
  u32 needed = 0;
  for (const std::string& name : test::CaseFile::namesIn(KERNELS_FOLDER)) {
    const test::CaseFile file(KERNELS_FOLDER, name);
    const std::string source = file.source("source.hlsl");
    if (source.find(barrier) == std::string::npos)
      continue;
    const std::vector<u8> whole = test::compile(source, file.flags());
    u32 number = 0;
    for (size_t at = source.find(barrier); at != std::string::npos; at = source.find(barrier, at + 1)) {
      ++number;
      const std::vector<u8> edited = test::compile(std::string(source).replace(at, barrier.size(), ";"), file.flags());
      if (test::haveSameProgram(whole, edited))
        continue;
      if (file.faultOf(edited).starts_with("a data race"))
        ++needed;
      else
        spare.push_back(fmt::format("{} {}", name, number));
    }
  }
  EXPECT_GE(needed, 48U);
  // Each keeps the scratch memory safe for a second fold, which these kernels do not make.
  EXPECT_EQ(spare, (std::vector<std::string>{"layer-norm-f16x2-rms-waves 3", "reduce-max-i64 3", "reduce-mean-f16 3",
                                             "reduce-sum-f32-waves 3"}));
}

std::string linesOfHazardsIn(std::string_view source, const std::string& flags) {
  const std::vector<u8> container = test::compile(source, flags + " -Zi -Qembed_debug");
  const Shader shader(container);
  const Program program = decode(shader);
  return trace::describeAtLines(runTwoGroups(program, Races::Harmful).hazards, program,
                                trace::loadDebugShader(container, {}).shader, "error");
}

TEST(Hazards, AreGivenAtTheirLines) {
  constexpr std::string_view source = R"(RWStructuredBuffer<uint> values[2] : register(u0);
groupshared uint cells[8];
ATTRIBUTE uint peek(uint i) {
  return values[1][i];
}
uint peekNext(uint i) { return peek(i + 1); }
[numthreads(8, 1, 1)] void main(uint i : SV_DispatchThreadID) {
  values[1][i] = i;
  if (i == 2)
    values[0][0] = peekNext(i);
  [unroll] for (uint k = 1; k < 4; ++k)
    InterlockedOr(cells[i % 8 + k * 8], 1);
})";
  constexpr std::string_view expected =
      "test.hlsl:4: error: a data race, as no barrier syncs the two threads: byte 0 of record 3 of 'values[1]' is read "
      "by thread (2, 0, 0) of group (0, 0, 0)\n"
      "test.hlsl:6: note: in 'peek', which is called here\n"
      "test.hlsl:10: note: in 'peekNext', which is called here\n"
      "test.hlsl:8: note: it is also written by thread (3, 0, 0) of group (0, 0, 0)\n"
      "test.hlsl:12: error: an access at byte 32 is out of bounds of a groupshared variable of 32 bytes, in thread "
      "(0, 0, 0) of group (0, 0, 0)\n";
  for (const char* flags : {"-DATTRIBUTE=", "-DATTRIBUTE= -Od", "-DATTRIBUTE=[noinline]"})
    EXPECT_EQ(linesOfHazardsIn(source, flags), expected) << flags;
}

} // namespace
} // namespace dxilc::exec
