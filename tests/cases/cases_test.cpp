// Makes two tests of each .test file below this folder. The files are in the format of llvm/offload-test-suite.

#include "exec/dispatch.h"
#include "files/files.h"
#include "pipeline/bind.h"
#include "pipeline/report.h"
#include "support/hlsl.h"

#include <filesystem>
#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

using Case = std::tuple<std::string, bool>;

std::vector<std::string> findCaseFiles() {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(CASES_FOLDER))
    if (entry.path().extension() == ".test")
      paths.push_back(entry.path().lexically_relative(CASES_FOLDER).replace_extension().generic_string());
  std::ranges::sort(paths);
  return paths;
}

std::string between(const std::string& text, std::string_view opening, std::string_view closing) {
  const size_t start = text.find(opening);
  const size_t end = text.find(closing, start);
  if (end == std::string::npos)
    throw std::runtime_error("the file lacks " + std::string(opening));
  return text.substr(start + opening.size(), end - start - opening.size());
}

class Cases : public testing::TestWithParam<Case> {};

TEST_P(Cases, GivesItsExpectedValues) {
  const auto& [name, optimizes] = GetParam();
  const std::vector<u8> bytes = readFile(CASES_FOLDER "/" + name + ".test");
  const std::string text(bytes.begin(), bytes.end());
  const std::string flags = between(text, "%dxc_target", "-Fo") + (optimizes ? "" : "-Od");

  const exec::Shader shader(compile(between(text, "--- source.hlsl\n", "//--- pipeline.yaml"), flags));
  const pipeline::Pipeline pipeline(between(text, "--- pipeline.yaml\n", "#--- end"));
  ASSERT_FALSE(pipeline.expectations.empty());
  pipeline::PipelineBindings bindings(pipeline, shader);
  for (const exec::Hazard& hazard : exec::dispatch(exec::decode(shader), bindings, {pipeline.groupCount}).hazards)
    ADD_FAILURE() << hazard.message;
  const std::string failures = pipeline::describeFailures(pipeline);
  EXPECT_TRUE(failures.empty()) << failures.substr(0, failures.find('\n'));
}

std::string nameOfCase(const testing::TestParamInfo<Case>& info) {
  std::string name = std::get<0>(info.param) + (std::get<1>(info.param) ? "" : "_Od");
  std::ranges::replace_if(
      name, [](char letter) { return letter == '-' || letter == '/'; }, '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(, Cases, testing::Combine(testing::ValuesIn(findCaseFiles()), testing::Bool()), nameOfCase);

} // namespace
} // namespace dxilc::test
