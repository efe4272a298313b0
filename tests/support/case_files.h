#pragma once

#include "base/integers.h"

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace dxilc::exec {
class Bindings;
struct Shader;
} // namespace dxilc::exec

namespace dxilc::test {

/// A .test file in the format of llvm/offload-test-suite: a shader, a pipeline and the values that it must give.
class CaseFile {
public:
  /// Those below a folder, by their paths from it with no extension, in order.
  static std::vector<std::string> namesIn(const std::string& folder);
  /// A name that GoogleTest accepts.
  static std::string testNameOf(std::string name, bool optimizes);

  CaseFile(const std::string& folder, const std::string& name);

  std::string source(std::string_view partName) const;
  std::string flags() const;
  bool suitsVulkan() const { return text_.find("UNSUPPORTED: Vulkan") == std::string::npos; }
  /// Runs the pipeline, and returns its first hazard or wrong value, or nothing.
  std::string faultOf(std::span<const u8> container) const;
  /// The same for SPIR-V. The container of the same shader gives the root signature.
  std::string faultOnVulkan(std::span<const u8> module, std::span<const u8> container) const;

private:
  using Dispatch = std::function<std::string(const exec::Shader&, exec::Bindings&, std::array<u32, 3> groups)>;

  std::string faultOf(std::span<const u8> container, const Dispatch& dispatch) const;
  std::string between(std::string_view opening, std::string_view closing) const;

  std::string text_;
};

} // namespace dxilc::test
