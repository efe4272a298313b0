// Tests each .test file below this folder, by default and with -Od.

#include "base/format.h"
#include "support/case_files.h"
#include "support/hlsl.h"
#include "support/spirv.h"
#include "vulkan-device/dispatch.h"

#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

class Cases : public testing::TestWithParam<std::tuple<std::string, bool>> {};

TEST_P(Cases, GivesItsExpectedValues) {
  const auto& [name, optimizes] = GetParam();
  const CaseFile file(CASES_FOLDER, name);
  EXPECT_EQ(file.faultOf(compile(file.source("source.hlsl"), file.flags() + (optimizes ? "" : "-Od"))), "");
}

TEST_P(Cases, GivesItsExpectedValuesOnVulkan) {
  const auto& [name, optimizes] = GetParam();
  const CaseFile file(CASES_FOLDER, name);
  if (!hasVulkanTools() || !file.suitsVulkan())
    GTEST_SKIP();
  const std::string source = file.source("source.hlsl"), flags = file.flags() + (optimizes ? "" : "-Od");
  const std::vector<u8> module =
      compileSpirv(source, fmt::format("{} -fvk-use-dx-layout {}", vulkan::shiftedRegisters, flags));
  EXPECT_EQ(file.faultOnVulkan(module, compile(source, flags)), "");
}

TEST_P(Cases, IsTheSameProgramWithDebugInformation) {
  const auto& [name, optimizes] = GetParam();
  const CaseFile file(CASES_FOLDER, name);
  const std::string source = file.source("source.hlsl"), flags = file.flags() + (optimizes ? "" : "-Od");
  EXPECT_TRUE(haveSameProgram(compile(source, flags), compile(source, flags + " -Zi")));
}

INSTANTIATE_TEST_SUITE_P(, Cases, testing::Combine(testing::ValuesIn(CaseFile::namesIn(CASES_FOLDER)), testing::Bool()),
                         [](const auto& named) { return std::apply(CaseFile::testNameOf, named.param); });

} // namespace
} // namespace dxilc::test
