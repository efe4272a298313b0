#pragma once

#include "base/target.h"
#include "ir/function.h"
#include "ops/vulkan.h"

#include <span>
#include <string_view>

namespace dxilc::lower {

struct Options {
  Language language = Language::Hlsl2021;
  /// -Gfa and -Gfp: the attribute of every `if` that has none.
  ir::Hint branchHint = ir::Hint::None;
  /// -default-linkage external
  bool externalByDefault = false;
  /// Whether the qualifiers of a payload's fields reach the output.
  bool payloadQualifiers = false;
  /// -export-shaders-only
  bool exportShadersOnly = false;
  /// -Od.
  bool unoptimized = false;
  /// The values of -exports.
  std::span<const std::string_view> exports;
  /// Only read for Vulkan.
  const ops::VulkanOptions* vulkan = nullptr;
};

} // namespace dxilc::lower
