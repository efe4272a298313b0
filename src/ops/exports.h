#pragma once

// The syntax of -exports, which the compiler and the linker share.

#include "base/diagnostics.h"

namespace dxilc::ops {

/// One name that -exports gives.
struct ExportRequest {
  /// Not mangled.
  std::string_view name;
  /// The function's own name, or its symbol as a command line spells it.
  std::string_view internal;
  bool isMet = false;

  std::string_view functionName() const;
  /// Whether a function of that name is meant. A name stands for all of its overloads, and a symbol for one.
  bool allows(std::string_view symbol) const;
};

/// The requests view the options. Stops the compile if one is malformed.
std::vector<ExportRequest> parseExports(std::span<const std::string_view> options, Diagnostics& diagnostics);

/// Stops the compile unless each is met.
void checkExportsAreMet(std::span<const ExportRequest> requests, Diagnostics& diagnostics);

} // namespace dxilc::ops
