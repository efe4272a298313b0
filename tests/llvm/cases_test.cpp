// The shaders of tests/cases/legalize as Clang 22 optimises them, and in folders what other versions of Clang make.

#include "shader.h"
#include "support/case_files.h"

namespace dxilc::test {
namespace {

class LlvmCases : public testing::TestWithParam<std::tuple<std::string, bool>> {};

TEST_P(LlvmCases, GivesItsExpectedValues) {
  const auto& [name, optimizes] = GetParam();
  const CaseFile file(CASES_FOLDER, name);
  const std::string level = optimizes ? "-O3" : "-O0";
  EXPECT_EQ(file.faultOf(validContainerOf(compileIr(file.source("source.ll"), {level}), level)), "");
}

INSTANTIATE_TEST_SUITE_P(, LlvmCases,
                         testing::Combine(testing::ValuesIn(CaseFile::namesIn(CASES_FOLDER)), testing::Bool()),
                         [](const auto& named) { return std::apply(CaseFile::testNameOf, named.param); });

} // namespace
} // namespace dxilc::test
