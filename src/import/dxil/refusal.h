#pragma once

#include "base/format.h"

#include <string>

namespace dxilc::dxil_import {

/// Thrown for DXIL that is invalid, or that the IR cannot express.
struct Refusal {
  std::string message;
  /// As a listing shows it, or empty.
  std::string instruction;
};

template <class... Args> [[noreturn]] void fail(fmt::format_string<Args...> pattern, Args&&... args) {
  throw Refusal{fmt::format(pattern, std::forward<Args>(args)...)};
}

} // namespace dxilc::dxil_import
