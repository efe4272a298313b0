#pragma once

#include "base/uri.h"

#include <optional>
#include <string>

namespace dxilc::lsp {

/// With forward slashes, as `/a/b`, `C:/a/b` or `//server/a/b`. Nothing for a scheme other than `file`.
std::optional<std::string> pathOfUri(std::string_view uri);

inline bool startsWithDrive(std::string_view path) { return path.size() > 1 && path[1] == ':'; }

} // namespace dxilc::lsp
