#include "host/lsp/uri.h"

#include "base/integers.h"

#include <charconv>

namespace dxilc::lsp {

std::optional<std::string> pathOfUri(std::string_view uri) {
  constexpr std::string_view scheme = "file:", localHost = "//localhost/";
  if (!uri.starts_with(scheme))
    return std::nullopt;
  uri.remove_prefix(scheme.size());
  uri.remove_prefix(uri.starts_with("///") ? 2 : uri.starts_with(localHost) ? localHost.size() - 1 : 0);
  std::string path;
  for (size_t at = 0; at < uri.size(); ++at) {
    u8 byte = uri[at];
    const char* digits = uri.data() + at + 1;
    if (u8 code = 0;
        byte == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) {
      byte = code;
      at += 2;
    }
    path += static_cast<char>(byte);
  }
  return path.starts_with('/') && startsWithDrive(std::string_view(path).substr(1)) ? path.substr(1) : path;
}

} // namespace dxilc::lsp
