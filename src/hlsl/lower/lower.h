#pragma once

#include "base/diagnostics.h"
#include "hlsl/sema/tree.h"
#include "ir/module.h"

#include <span>
#include <string_view>

namespace dxilc::lower {

struct Options {
  Language language = Language::Hlsl2021;
  /// -flegacy-resource-reservation: the registers of unused resources are not given to others.
  bool reserveUnusedResources = false;
  /// -Gfa and -Gfp: the attribute of every `if` that has none.
  ir::Hint branchHint = ir::Hint::None;
  /// -Gec: the semantics of Direct3D 9 stand for system values.
  bool backwardCompatible = false;
  /// -default-linkage external
  bool externalByDefault = false;
  /// Whether the qualifiers of a payload's fields reach the output.
  bool payloadQualifiers = false;
  /// -export-shaders-only
  bool exportShadersOnly = false;
  /// The values of -exports.
  std::span<const std::string_view> exports;
  /// The values of -precise-output.
  std::span<const std::string_view> preciseOutputs;
};

/// Fills a module, whose target is set, with the code that the entry point or the exports reach, and with its
/// interface. Names in the module may point into the program. Throws CompileAborted after an error.
void lower(sema::Program& program, const Options& options, ir::Module& module, Diagnostics& diagnostics);

} // namespace dxilc::lower
