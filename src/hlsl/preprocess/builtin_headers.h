#pragma once

#include <optional>
#include <string_view>

namespace dxilc::preprocess {

/// The text of a header that comes with the compiler, such as <type_traits>.
std::optional<std::string_view> findBuiltinHeader(std::string_view name);

} // namespace dxilc::preprocess
