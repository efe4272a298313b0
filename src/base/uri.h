#pragma once

#include <string>
#include <string_view>

namespace dxilc {

/// A relative path stays relative, and any other gets the scheme `file`.
std::string uriOfPath(std::string_view path);

} // namespace dxilc
