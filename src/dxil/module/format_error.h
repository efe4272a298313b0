#pragma once

#include "base/integers.h"

#include <string>

namespace dxilc::dxil {

/// How deeply types, and constants, may nest. Code that walks them may therefore recurse.
constexpr unsigned maxNesting = 256;

/// Thrown by the readers of containers, bitcode, assembly and root signatures for a truncated or damaged file.
struct FormatError {
  /// In bytes from the start of the file.
  u64 offset = 0;
  std::string message;
};

} // namespace dxilc::dxil
