#include "base/path_map.h"

#include <algorithm>

namespace dxilc {
namespace {

std::string comparablePath(std::string_view path) {
  std::string plain(path);
  std::ranges::replace(plain, '\\', '/');
  return plain.erase(0, plain.starts_with("./") ? 2 : 0);
}

std::string withoutLastSlash(std::string folder) {
  folder.erase(folder.find_last_not_of('/') + 1);
  return folder;
}

} // namespace

void PathMap::add(std::string_view folder, std::string_view replacement) {
  folders_.emplace(folders_.begin(), withoutLastSlash(comparablePath(folder)),
                   replacement.empty() ? "." : withoutLastSlash(std::string(replacement)));
}

std::string PathMap::apply(std::string_view path) const {
  if (path.empty())
    return {};
  const std::string plain = comparablePath(path);
  for (const auto& [folder, replacement] : folders_)
    if (plain.starts_with(folder) && (plain.size() == folder.size() || plain[folder.size()] == '/'))
      return replacement + plain.substr(folder.size());
  return std::string(path);
}

} // namespace dxilc
