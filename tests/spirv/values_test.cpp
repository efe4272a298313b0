// What only SPIR-V has. tests/cases and the generated programs check the rest on lavapipe.

#include "support/spirv.h"

#include <gtest/gtest.h>
#include <numeric>

namespace dxilc::test {
namespace {

class OnVulkan : public testing::Test {
  void SetUp() override {
    if (!hasVulkanTools())
      GTEST_SKIP();
  }
};

/// Each word holds its own number.
std::vector<Word> countingWords() {
  Uints numbers(64);
  std::iota(numbers.begin(), numbers.end(), 0);
  return {numbers.begin(), numbers.end()};
}

TEST_F(OnVulkan, EachLayoutFindsItsWords) {
  constexpr std::string_view source = R"(
    cbuffer Constants : register(b0) { uint first; uint3 vec; uint list[2]; uint2x2 columns; bool flag; };
    RWStructuredBuffer<uint> output : register(u0);
    [numthreads(1, 1, 1)] void main(uint zero : SV_GroupID) {
      output[0] = vec.x;
      output[1] = list[zero + 1];
      output[2] = columns[0][zero + 1];
      output[3] = columns[zero + 1][0];
      output[4] = flag;
    })";
  const auto with = [&](const char* flags) { return runOnVulkan(source, {.input = countingWords(), .flags = flags}); };
  EXPECT_EQ(with(""), (Uints{1, 8, 16, 13, 1}));
  EXPECT_EQ(with("-fvk-use-gl-layout"), (Uints{4, 12, 20, 17, 1}));
  EXPECT_EQ(with("-fvk-use-dx-layout"), (Uints{1, 8, 16, 13, 1}));
  EXPECT_EQ(with("-fvk-use-scalar-layout"), (Uints{1, 5, 8, 7, 1}));
}

TEST_F(OnVulkan, ASpecialisationConstantHasItsDefault) {
  const std::string source =
      shaderAround("for (uint i = 0; i < count; ++i) put(i + flag);", "uint",
                   "[[vk::constant_id(0)]] const uint count = 3; [[vk::constant_id(1)]] const bool flag = true;");
  EXPECT_EQ(runOnVulkan(source), (Uints{1, 2, 3}));
}

TEST_F(OnVulkan, InlineInstructionsTakeValuesAndReferences) {
  const std::string source =
      shaderAround("output[1] = 5; output[0] = reverse(input[0]); output[2] = add(output[1], 1, 0, 2);", "uint", R"(
    [[vk::ext_instruction(204)]] uint reverse(uint bits);
    [[vk::ext_instruction(234)]] uint add([[vk::ext_reference]] uint place, uint scope, uint order, uint value);)");
  EXPECT_EQ(runOnVulkan(source, {.input = {1}}), (Uints{0x80000000, 7, 5}));
}

TEST_F(OnVulkan, JumpsLeaveSeveralConstructs) {
  const std::string source =
      shaderAround("put(search(input[0])); put(search(input[1])); put(search(input[2]));", "uint", R"(
    uint search(uint wanted) {
      for (uint i = 0; i < 4; ++i)
        for (uint j = 0; j < 4; ++j)
          switch (i ^ j) {
          case 0: continue;
          case 1: if (i == wanted) return i * 10 + j;
          default: if (wanted == 9 && j == 3) return 77;
          }
      return 99;
    })");
  EXPECT_EQ(runOnVulkan(source, {.input = {2, 9, 5}}), (Uints{23, 77, 99}));
}

TEST_F(OnVulkan, AWaveOperationStaysInItsIteration) {
  constexpr std::string_view source = R"(
    RWStructuredBuffer<uint> output : register(u0);
    [numthreads(4, 1, 1)] void main(uint lane : SV_GroupIndex) {
      for (;;)
        if (WaveReadLaneFirst(lane / 3) == lane / 3) {
          output[lane] = WaveActiveCountBits(true);
          break;
        }
    })";
  EXPECT_EQ(runOnVulkan(source), (Uints{3, 3, 3, 1}));
}

} // namespace
} // namespace dxilc::test
