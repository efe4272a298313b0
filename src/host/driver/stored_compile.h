#pragma once

#include "dxil/container/stored_sources.h"

#include <optional>

namespace dxilc::driver {

/// What a PDB, a container or a debug program says of the compile that made it.
struct StoredCompile {
  /// The main file is the first.
  std::vector<container::StoredFile> files;
  std::vector<container::Argument> arguments;
  /// From the arguments, or else from the debug program.
  std::optional<std::string> entryPoint;
  std::optional<std::string> profile;
  /// The contents of the HASH part.
  std::vector<u8> shaderHash;
  std::optional<std::string> debugName;
  std::optional<container::CompilerVersion> compiler;
  bool hasDebugProgram = false;
};

/// Throws dxil::FormatError or dxil::MetadataError. A container with no debug information gives what it has.
StoredCompile readStoredCompile(container::Bytes file);

} // namespace dxilc::driver
