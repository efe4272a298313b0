#include "base/format.h"

#include <fmt/format-inl.h>

// The templates that fmt expects its compiled library to provide.
template auto fmt::detail::dragonbox::to_decimal(float) noexcept -> decimal_fp<float>;
template auto fmt::detail::dragonbox::to_decimal(double) noexcept -> decimal_fp<double>;
template auto fmt::detail::thousands_sep_impl(locale_ref) -> thousands_sep_result<char>;
template auto fmt::detail::decimal_point_impl(locale_ref) -> char;

namespace dxilc {

void vappendFormat(std::string& out, fmt::string_view pattern, fmt::format_args args) {
  fmt::vformat_to(std::back_inserter(out), pattern, args);
}

} // namespace dxilc
