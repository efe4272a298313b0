#pragma once

#include "dxil/container/debug_parts.h"

namespace dxilc::dxil {
class Module;
}

namespace dxilc::container {

/// A SRCI part that would take more once it is decompressed is refused.
constexpr u32 maxStoredSourceSize = 1 << 30;

struct StoredFile {
  std::string path;
  std::string text;
};

/// What a compile left of its inputs.
struct StoredSources {
  /// The main file is the first.
  std::vector<StoredFile> files;
  /// A SRCI part has these.
  std::vector<Argument> arguments;
  /// A debug module has these instead, as they were on the command line.
  std::vector<std::string> words;
};

/// SRCI, compressed or not. Throws dxil::FormatError.
StoredSources readSourceInfo(const Part& part);

/// From the dx.source metadata.
StoredSources readModuleSources(const dxil::Module& module);

} // namespace dxilc::container
