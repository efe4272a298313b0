#include "base/uri.h"

#include "base/format.h"
#include "base/integers.h"

namespace dxilc {

std::string uriOfPath(std::string_view path) {
  const bool hasDrive = path.size() > 2 && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
  const bool isShare = path.starts_with("\\\\") || path.starts_with("//");
  std::string uri = hasDrive ? "file:///" : isShare ? "file:" : path.starts_with('/') ? "file://" : "";
  for (const char& c : path) {
    const bool isAlphanumeric = (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
    if (isAlphanumeric || std::string_view("/-._~").find(c) != std::string_view::npos || (hasDrive && &c == &path[1]))
      uri += c;
    else if (c == '\\')
      uri += '/';
    else
      appendFormat(uri, "%{:02X}", static_cast<u8>(c));
  }
  return uri;
}

} // namespace dxilc
