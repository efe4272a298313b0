#include "support/case_files.h"

#include "files/files.h"
#include "run/exec/dispatch.h"
#include "run/testfile/bind.h"
#include "run/testfile/report.h"
#include "vulkan-device/dispatch.h"

#include <algorithm>
#include <filesystem>

namespace dxilc::test {

std::vector<std::string> CaseFile::namesIn(const std::string& folder) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
    if (entry.path().extension() == ".test")
      names.push_back(entry.path().lexically_relative(folder).replace_extension().generic_string());
  std::ranges::sort(names);
  return names;
}

std::string CaseFile::testNameOf(std::string name, bool optimizes) {
  std::ranges::replace_if(
      name, [](char letter) { return letter == '-' || letter == '/'; }, '_');
  return name + (optimizes ? "" : "_Od");
}

CaseFile::CaseFile(const std::string& folder, const std::string& name) {
  const std::vector<u8> bytes = readFile(folder + "/" + name + ".test");
  text_.assign(bytes.begin(), bytes.end());
}

std::string CaseFile::between(std::string_view opening, std::string_view closing) const {
  const size_t start = text_.find(opening);
  const size_t end = text_.find(closing, start);
  if (end == std::string::npos)
    throw std::runtime_error("the file lacks " + std::string(opening));
  return text_.substr(start + opening.size(), end - start - opening.size());
}

std::string CaseFile::source(std::string_view partName) const {
  return between(std::string("--- ").append(partName).append("\n"), "//--- pipeline.yaml");
}

std::string CaseFile::flags() const { return between("%dxc_target", "-Fo"); }

std::string CaseFile::faultOf(std::span<const u8> container) const {
  return faultOf(container, [](const exec::Shader& shader, exec::Bindings& bindings, std::array<u32, 3> groups) {
    const exec::Outcome outcome =
        exec::dispatch(exec::decode(shader), bindings, {.groupCount = groups, .races = exec::Races::Harmful});
    return outcome.hazards.empty() ? "" : outcome.hazards[0].message;
  });
}

std::string CaseFile::faultOnVulkan(std::span<const u8> module, std::span<const u8> container) const {
  return faultOf(container, [&](const exec::Shader&, exec::Bindings& bindings, std::array<u32, 3> groups) {
    vulkan::dispatch(module, bindings, groups);
    return "";
  });
}

std::string CaseFile::faultOf(std::span<const u8> container, const Dispatch& dispatch) const {
  const exec::Shader shader(container);
  const testfile::Pipeline pipeline(between("--- pipeline.yaml\n", "#--- end"));
  if (pipeline.expectations.empty())
    return "the pipeline expects nothing";
  testfile::PipelineBindings bindings(pipeline, shader);
  if (std::string hazard = dispatch(shader, bindings, pipeline.groupCount); !hazard.empty())
    return hazard;
  const std::string failures = testfile::describeFailures(pipeline);
  return failures.substr(0, failures.find('\n'));
}

} // namespace dxilc::test
