#pragma once

#include "base/integers.h"

#include <span>
#include <string>
#include <vector>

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
  /// Runs the pipeline, and returns its first hazard or wrong value, or nothing.
  std::string faultOf(std::span<const u8> container) const;

private:
  std::string between(std::string_view opening, std::string_view closing) const;

  std::string text_;
};

} // namespace dxilc::test
