#pragma once

// fmt's core header is light. The rest of the library is compiled once, in format.cpp.
#include <fmt/core.h>
#include <iterator>
#include <string>

namespace dxilc {

void vappendFormat(std::string& out, fmt::string_view pattern, fmt::format_args args);

template <class... Args> void appendFormat(std::string& out, fmt::format_string<Args...> pattern, Args&&... args) {
  vappendFormat(out, pattern, fmt::make_format_args(args...));
}

} // namespace dxilc
