#pragma once

#include "base/diagnostics.h"
#include "dxil/link/library.h"

#include <functional>

namespace dxilc::link {

struct Options {
  /// Library, or the stage of `entryPoint`.
  Stage stage = Stage::Library;
  Version shaderModel;
  std::string_view entryPoint;
  /// The values of -exports.
  std::span<const std::string_view> exports;
  bool exportsShadersOnly = false;
};

/// A library whose metadata is not yet encoded. It borrows names from the inputs.
struct Linked : Decoded {
  /// The input that each resource came from, indexed as `shader.resources`.
  std::array<std::vector<const Library*>, 4> origins;
  /// Holds more of the names.
  std::unique_ptr<const Library> draft;
};

/// Joins what the exports or the entry point need, with the resources in the order of their names.
///
/// For a library, calls are expanded and the code is in the form of the shader model. For a shader, the result has just
/// that entry point, which runs all constructors itself, and is of the newest model among the inputs.
/// Throws CompileAborted after an error.
Linked link(std::span<const Library* const> libraries, const Options& options, Diagnostics& diagnostics);

/// Reports the resources that share a register, among those whose names count.
void checkRegisters(const Linked& linked, const std::function<bool(std::string_view)>& counts,
                    Diagnostics& diagnostics);

} // namespace dxilc::link
