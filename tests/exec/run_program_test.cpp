// Runs bin/dxilc-run as a user does.

#include "host/driver/compile.h"
#include "support/hlsl.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <sstream>
#include <sys/wait.h>

namespace dxilc::test {
namespace {

constexpr std::string_view pipelineText = R"(
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: In, Format: Float32, Data: [1, 3], OutputProps: {Width: 2, Height: 1, Depth: 1}}
  - {Name: Scale, Format: Float32, Data: [10]}
  - {Name: Out, Format: Float32, Stride: 4, FillSize: 8, FillValue: 7}
  - {Name: Expected, Format: Float32, Data: [20, 7]}
Results: [{Result: Scaled, Rule: BufferFloatULP, ULPT: 1, Actual: Out, Expected: Expected}]
DescriptorSets:
  - Resources: [{Name: In, Kind: Texture2D}, {Name: Out, Kind: RWStructuredBuffer}]
RuntimeSettings: {DirectX: {RootParameters: [{Kind: Constant, Name: Scale}, {Kind: DescriptorTable}]}}
)";

constexpr std::string_view shaderText = R"hlsl(
Texture2D<float> image : register(t5);
SamplerState linearSampler : register(s0);
RWStructuredBuffer<float> output : register(u2);
cbuffer Scale : register(b1) { float scale; }
groupshared float unwritten[2];
[RootSignature("RootConstants(num32BitConstants=1, b1), DescriptorTable(SRV(t5), UAV(u2)), StaticSampler(s0)")]
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
  if (i == 1) unwritten[i] = 0;
  output[0] = image.SampleLevel(linearSampler, 0.5, 0) * scale + EXTRA;
})hlsl";

class RunProgram : public testing::Test {
protected:
  void SetUp() override {
    folder_ = testing::TempDir() + "dxilc-run-XXXXXX";
    ASSERT_TRUE(mkdtemp(folder_.data()));
    write("good.yaml", pipelineText);
    for (const auto& [name, extra] : {std::pair{"good", "0"}, {"wrong", "1"}, {"undefined", "unwritten[i]"}}) {
      const std::vector<u8> container = compile(shaderText, std::string("-DEXTRA=") + extra);
      write(std::string(name) + ".dxil", std::string(container.begin(), container.end()));
    }
  }

  void TearDown() override { std::filesystem::remove_all(folder_); }

  void write(const std::string& name, std::string_view bytes) { std::ofstream(folder_ + '/' + name) << bytes; }

  void expectRun(const std::string& arguments, int status, std::string_view words) {
    const int result = std::system(("cd '" + folder_ + "' && '" RUN_PROGRAM "' " + arguments + " >log 2>&1").c_str());
    std::ostringstream log;
    log << std::ifstream(folder_ + "/log").rdbuf();
    EXPECT_EQ(WEXITSTATUS(result), status) << arguments << '\n' << log.str();
    EXPECT_NE(log.str().find(words), std::string::npos) << arguments << '\n' << log.str();
  }

private:
  std::string folder_;
};

TEST_F(RunProgram, TracesWithThePdbBesideTheShader) {
  const driver::Result result = runCompiler(shaderText, "-DEXTRA=0 -Zi -Fd elsewhere\\a.pdb");
  write("debug.dxil", std::string(result.container.begin(), result.container.end()));
  expectRun("--trace good.yaml debug.dxil", 2, "cannot find its PDB 'elsewhere\\a.pdb'");
  write("a.pdb", std::string(result.pdb.begin(), result.pdb.end()));
  for (const char* arguments :
       {"--trace good.yaml debug.dxil", "--thread 0,0 --pdb a.pdb good.yaml good.dxil", "--all debug.dxil"})
    expectRun(arguments, 0, "test.hlsl:10 in main: output[0] = image.SampleLevel(");
  expectRun("--trace good.yaml good.dxil", 2, "compile it with -Zi");
  expectRun("--thread 0,0,0,0 debug.dxil", 2, "up to three numbers");
}

TEST_F(RunProgram, GivesEachExitStatus) {
  expectRun("good.yaml good.dxil", 0, "Name: Out\n    Format: Float32\n    Stride: 4\n    Data: [ 20, 7 ]\n");
  expectRun("--stats good.yaml good.dxil", 0, "resource stores: 1\n");
  expectRun("good.yaml wrong.dxil", 1, "Test failed: Scaled: Out[0] is 21 (0x41a80000), expected 20 (0x41a00000)");
  expectRun("good.yaml absent.dxil", 2, "absent.dxil");
  expectRun("--wave-size 3 good.yaml good.dxil", 2, "--wave-size must be");
  expectRun("--races some good.yaml good.dxil", 2, "--races must be");
  expectRun("good.yaml good.yaml", 3, "good.yaml: at byte 0");
  expectRun("good.yaml undefined.dxil", 3, "error: an undefined value reaches a store");
  expectRun("--allow-hazards good.yaml undefined.dxil", 0, "warning: an undefined value reaches a store");
  expectRun("--step-limit=2 good.yaml good.dxil", 3, "step limit");
  expectRun("--diff good.dxil good.dxil", 0, "same");
  expectRun("--diff good.dxil wrong.dxil", 1, "byte 0 of record 0 of u2, space0");
  expectRun("--diff good.dxil good.yaml", 2, "good.yaml: at byte 0");
}

TEST_F(RunProgram, ReportsRacesAtTheirLines) {
  std::string source(shaderText);
  source.replace(source.find("numthreads(1"), 12, "numthreads(2");
  for (const auto& [name, flags] : {std::pair{"bare", ""}, {"debug", "-Zi -Qembed_debug"}}) {
    const std::vector<u8> container = compile(source, std::string("-DEXTRA=i ") + flags);
    write(std::string(name) + ".dxil", std::string(container.begin(), container.end()));
  }
  expectRun("good.yaml bare.dxil", 3, "record 0 of u2, space0 is written by thread (1, 0, 0)");
  expectRun("good.yaml debug.dxil", 3, "test.hlsl:10: error: a data race");
  expectRun("--races none good.yaml debug.dxil", 1, "Test failed");
}

TEST_F(RunProgram, RefusesMistakenPipelines) {
  const std::tuple<std::string_view, const char*, int, const char*> edits[] = {
      {"ULPT", "ULP", 2, "line 8: unsupported key 'ULP'; the choices are Result, Rule, Actual,"},
      {"Format: Float32", "Format: Float", 2, "line 4: unknown format 'Float'; the choices are Hex8, Hex16,"},
      {"Texture2D", "Image", 2, "line 10: unsupported value 'Image'; the choices are ConstantBuffer, Sampler,"},
      {"Height", "Hight", 2, "line 4: unsupported key 'Hight'; the choices are Width, Height, Depth, MipLevels"},
      {"[10]", "[ten]", 2, "line 5: 'ten' is not a Float32"},
      {"Width: 2", "Width: 3", 2, "does not match its OutputProps"},
      {"FillSize: 8", "FillSize: 4000000000", 2, "more than"},
      {"Actual: Out", "Actual: Output", 2, "no buffer named 'Output'; the choices are In, Scale, Out, Expected"},
      {"Stage: Compute", "Stage: Vertex", 2, "one compute shader"},
      {"[1, 3]", "[1, 3", 2, "line 4"},
      {", {Kind: DescriptorTable}", "", 3, "the root signature has 2 parameters"},
      {"{Name: In, Kind: Texture2D}, ", "", 3, "t5, space0, to which nothing is bound"},
  };
  for (const auto& [from, to, status, words] : edits) {
    write("edited.yaml", std::string(pipelineText).replace(pipelineText.find(from), from.size(), to));
    expectRun("edited.yaml good.dxil", status, words);
  }
}

} // namespace
} // namespace dxilc::test
