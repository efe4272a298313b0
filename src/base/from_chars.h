#pragma once

#include <charconv>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
#include <cerrno>
#include <cmath>
#include <concepts>
#include <cstdlib>
#include <locale>
#include <string>
#endif

namespace dxilc {

using std::from_chars;

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
/// This libc++, which Emscripten and Xcode have, reads only integers.
template <std::floating_point T>
std::from_chars_result from_chars(const char* first, const char* last,
                                  T& value, // NOLINT(readability-identifier-naming)
                                  std::chars_format format = std::chars_format::general) {
  const std::string prefix = format == std::chars_format::hex ? "0x" : "";
  std::string text = prefix + std::string(first, last);
  // Only the C library takes a plus, a space or a 0x.
  text.resize(text.starts_with('+') ? 0 : std::min(text.find_first_of(" \t\n\v\f\rxX", prefix.size()), text.size()));
  char* end = nullptr;
  errno = 0;
  const T parsed = sizeof(T) == sizeof(float) ? strtof_l(text.c_str(), &end, {}) : strtod_l(text.c_str(), &end, {});
  if (end <= text.data() + prefix.size())
    return {first, std::errc::invalid_argument};
  const char* after = first + (end - text.data() - prefix.size());
  if (errno == ERANGE && (parsed == 0 || std::isinf(parsed)))
    return {after, std::errc::result_out_of_range};
  value = parsed;
  return {after, {}};
}
#endif

} // namespace dxilc
