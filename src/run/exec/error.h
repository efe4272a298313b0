#pragma once

#include "base/format.h"
#include "base/integers.h"

#include <stdexcept>

namespace dxilc::exec {

/// Ends a run that cannot go on.
struct Error : std::runtime_error {
  enum class Blame : u8 {
    /// The inputs are malformed, or they need a feature that the executor lacks. The shader was not judged.
    Setup,
    /// The shader is malformed, or does not fit the resources that it was given.
    Shader,
  };

  Error(Blame blame, const std::string& message) : std::runtime_error(message), blame(blame) {}

  Blame blame;
};

template <class... Args> [[noreturn]] void cannotRun(fmt::format_string<Args...> pattern, Args&&... args) {
  throw Error(Error::Blame::Setup, fmt::vformat(pattern, fmt::make_format_args(args...)));
}

template <class... Args> [[noreturn]] void refuse(fmt::format_string<Args...> pattern, Args&&... args) {
  throw Error(Error::Blame::Shader, fmt::vformat(pattern, fmt::make_format_args(args...)));
}

} // namespace dxilc::exec
