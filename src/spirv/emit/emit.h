#pragma once

#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "base/source_manager.h"
#include "ir/module.h"
#include "ops/vulkan.h"

namespace dxilc::spirv {

/// What a module says of its source.
struct DebugOptions {
  bool namesFiles = false;
  bool holdsSources = false;
  bool givesLines = false;
  /// In the form of NonSemantic.Shader.DebugInfo.100, and not of OpSource and OpLine.
  bool isNonSemantic = false;
  /// The compiler and its arguments, if they are to be recorded.
  std::string tool, arguments;

  bool operator==(const DebugOptions&) const = default;
};

/// Writes an optimised module for Vulkan. Throws CompileAborted after an error.
std::vector<u32> emitModule(ir::Module& module, const ops::VulkanOptions& options, const DebugOptions& debug,
                            const SourceManager& sources, Diagnostics& diagnostics);

} // namespace dxilc::spirv
