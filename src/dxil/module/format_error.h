#pragma once

#include <cstddef>
#include <string>

namespace dxilc::dxil {

/// Thrown by the readers of containers, bitcode and root signatures for a truncated or damaged file.
struct FormatError {
  /// In bytes from the start of the file.
  size_t offset = 0;
  std::string message;
};

} // namespace dxilc::dxil
