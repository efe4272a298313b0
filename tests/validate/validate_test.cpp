#include "base/diagnostics.h"
#include "dxil/container/root_signature.h"
#include "dxil/module/bitcode.h"
#include "dxil/module/flow_graph.h"
#include "samples/sample.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

namespace dxilc::validate {
namespace {

using container::PartKind;
using dxil::Opcode;

std::string textOf(const Report& report) {
  std::string text;
  for (const Finding& finding : report.findings)
    text += describe(finding);
  return text;
}

TEST(Validate, EachRuleCanBeBroken) {
  std::vector<bool> tested(static_cast<size_t>(Rule::Count));
  for (const std::span<const Breach> table : {codeBreaches(), metadataBreaches()}) {
    for (const Breach& breach : table) {
      Sample sample(breach.stage, breach.model);
      breach.edit(sample);
      const Report report = sample.validate();
      EXPECT_TRUE(report.has(breach.rule) && report.valid() == (causeOf(breach.rule) == Cause::Hazard))
          << nameOf(breach.rule) << " gave:\n"
          << textOf(report);
      tested[static_cast<size_t>(breach.rule)] = true;
    }
  }
  for (size_t rule = 0; rule < tested.size(); ++rule)
    EXPECT_TRUE(tested[rule]) << nameOf(static_cast<Rule>(rule)) << " has no test";
}

TEST(Validate, AcceptsTheUnbrokenSamples) {
  for (const Stage stage : {Stage::Pixel, Stage::Vertex, Stage::Geometry, Stage::Hull, Stage::Domain, Stage::Compute,
                            Stage::Mesh, Stage::RayGeneration, Stage::Node})
    EXPECT_EQ(textOf(Sample(stage, 8).validate()), "");
}

TEST(Validate, AcceptsWhatIsJustWithinTheLimits) {
  using enum ops::ResourceKind;
  Sample s(Stage::Compute, 0);
  s.entry().threads = {16, 1, 64};
  s.code().gep(std::array{s.global(s.array(8192), 3), s.int32(0), s.int32(8191)});
  s.code().store(s.local(TypeId::I32), s.module.undef(TypeId::I32), 4);
  s.call(Op::SampleLevel, {s.srv(Texture2D), s.sampler(), 0, 0, undef, undef, -8, 7, undef, 0});
  s.call(Op::BufferStore, {s.uav(StructuredBuffer), 0, 0, 1, 2, 3, undef, 7});
  s.code().extractValue(s.call(Op::GetDimensions, {s.srv(TextureCubeArray), 0}), 2);
  s.resource(StructuredBuffer).stride = 2048;
  s.assemble();
  EXPECT_EQ(textOf(s.validate()), "");
}

TEST(Validate, NamesBothTypesOfAMismatchedGep) {
  Sample s(Stage::Compute, 0);
  const ValueId element = s.code().gep(std::array{s.local(s.array(16)), s.int32(0), s.int32(1)});
  s.code()[element].subject = indexOf(s.array(4));
  s.assemble();
  const Report report = s.validate();
  ASSERT_EQ(report.findings.size(), 1U) << textOf(report);
  EXPECT_EQ(report.findings[0].message, "getelementptr indexes into [4 x i32], but its pointer points to [16 x i32]");
  EXPECT_NE(report.findings[0].instruction.find("getelementptr"), std::string::npos);
}

TEST(Validate, ReportsAMistakeOfTheSourceOnceAtItsPlace) {
  Sample s(Stage::Compute, 0);
  s.asCompiled = true;
  s.code().loc = SourceLoc{42};
  for (int iteration = 0; iteration < 3; ++iteration)
    s.code().binary(Opcode::Add, s.module.undef(TypeId::I32), s.int32(1));
  Diagnostics diagnostics;
  EXPECT_FALSE(diagnose(s.validate(), diagnostics));
  ASSERT_EQ(diagnostics.all().size(), 1U);
  EXPECT_EQ(diagnostics.all()[0].loc, SourceLoc{42});
  EXPECT_EQ(diagnostics.all()[0].message, "this reads an uninitialized value [Instr.NoReadingUninitialized]");
}

TEST(Validate, CallsAnyOtherBreachAnInternalError) {
  Sample s(Stage::Compute, 0);
  s.asCompiled = true;
  s.variable(TypeId::I8);
  Diagnostics diagnostics;
  EXPECT_FALSE(diagnose(s.validate(), diagnostics));
  EXPECT_TRUE(diagnostics.all().at(0).message.starts_with("internal error"));
}

TEST(Validate, AcceptsARootSignatureAlone) {
  Sample s(Stage::Compute, 0);
  s.parts = {{PartKind::RootSignature, container::writeRootSignature({})}};
  EXPECT_EQ(textOf(s.validate()), "");
}

TEST(Validate, ReadsTheDebugModuleButAppliesNoRuleToIt) {
  const auto validateWith = [](const container::Program& debugProgram) {
    Sample s(Stage::Compute, 0);
    s.part(PartKind::DebugProgram) = container::writeProgram(debugProgram);
    return s.validate();
  };
  Sample debug(Stage::Compute, 0);
  debug.variable(TypeId::I8);
  ASSERT_FALSE(debug.validate().valid());
  const std::vector<u8> bitcode = dxil::writeBitcode(debug.module);
  EXPECT_EQ(textOf(validateWith({.shaderModel = {6, 0}, .bitcode = bitcode})), "");
  EXPECT_TRUE(validateWith({.shaderModel = {6, 1}, .bitcode = bitcode}).has(Rule::SmProgramVersion));
  EXPECT_TRUE(validateWith({.shaderModel = {6, 0}, .bitcode = std::span(bitcode).first(bitcode.size() - 4)})
                  .has(Rule::ContainerContentInvalid));
}

TEST(Validate, RefusesEveryTruncationAndSurvivesEveryFlippedBit) {
  Sample s(Stage::Vertex, 0);
  s.input("A");
  s.sometimes([&] {
    s.call(Op::BufferLoad, {s.srv(ops::ResourceKind::RawBuffer), s.call(Op::LoadInput, {0, 0, 0}, TypeId::I32)});
  });
  s.assemble();
  std::vector<u8> file = s.file();
  ASSERT_TRUE(validateFile(file).valid());
  for (size_t at = 0; at < file.size(); ++at) {
    EXPECT_FALSE(validateFile(std::span(file).first(at)).valid());
    file[at] ^= 1U << at % 8;
    EXPECT_FALSE(validateFile(file).findings.empty()) << "at byte " << at;
    file[at] ^= 1U << at % 8;
  }
}

/// The definition of dominance: with `removed` gone, which blocks can still be reached.
std::vector<bool> reachedWithout(const std::vector<std::array<u32, 2>>& successors, u32 removed) {
  std::vector<bool> reached(successors.size() + 1);
  reached[0] = removed != 0;
  for (u32 block = 0; block < successors.size(); ++block)
    for (const u32 next : successors[block])
      reached[next] = reached[next] || (reached[block] && next != removed);
  return reached;
}

TEST(FlowGraph, FindsTheDominatorsOfRandomGraphs) {
  std::mt19937 random(1);
  constexpr u32 count = 40;
  for (int round = 0; round < 30; ++round) {
    Sample s(Stage::Compute, 0);
    std::vector<ValueId> labels(count + 1);
    std::generate(labels.begin() + 1, labels.end(), [&] { return s.code().newLabel(); });
    std::vector<std::array<u32, 2>> successors(count);
    for (u32 block = 0; block < count; ++block) {
      for (u32& next : successors[block])
        next = std::min<u32>(count, block + 1 + random() % 3);
      s.code().branch(s.module.int1(true), labels[successors[block][0]], labels[successors[block][1]]);
      s.code().beginBlock(labels[block + 1]);
    }
    s.finish();
    const dxil::FlowGraph graph(s.module.function(s.entry().function));
    for (u32 first = 0; first <= count; ++first) {
      const std::vector<bool> reached = reachedWithout(successors, first);
      for (u32 second = 0; second <= count; ++second)
        ASSERT_EQ(graph.dominates(first, second), !reached[second]) << first << " over " << second;
    }
  }
}

} // namespace
} // namespace dxilc::validate
