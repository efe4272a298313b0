#include "preprocess/headers.h"

#include "preprocess/builtin_headers.h"

#include <algorithm>

namespace dxilc::preprocess {
namespace {

std::string joinPath(std::string_view folder, std::string_view name) {
  const bool isAbsolute = name.starts_with('/') || name.starts_with('\\') || (name.size() > 1 && name[1] == ':');
  std::string path(isAbsolute ? "" : folder.empty() ? "." : folder);
  if (!path.empty() && !path.ends_with('/') && !path.ends_with('\\'))
    path += '/';
  path += name;
  std::replace(path.begin(), path.end(), '\\', '/');
  return path;
}

} // namespace

std::string_view folderOf(std::string_view path) { return path.substr(0, path.find_last_of("/\\") + 1); }

Header* HeaderSearch::load(const std::string& path) {
  if (const auto known = byPath_.find(path); known != byPath_.end())
    return known->second;
  std::optional<FileContents> contents = files_.read(path);
  if (!contents)
    return byPath_[path] = nullptr;

  // Only a file system can tell whether `a/../b` is `b`, since `a` may be a link. If it does not, assume so.
  Header*& header = contents->identity != 0 ? byIdentity_[contents->identity] : byPath_[normalizePath(path)];
  if (!header)
    header = arena_.make<Header>(&sources_.addFile(path, decodeText(std::move(contents->bytes))));
  return byPath_.insert_or_assign(path, static_cast<Header*>(header)).first->second;
}

Header* HeaderSearch::find(std::string_view name, std::span<const std::string_view> folders) {
  for (const std::string_view folder : folders)
    if (Header* header = load(joinPath(folder, name)))
      return header;
  for (const std::string_view folder : folders) {
    const std::optional<std::string> path = files_.findIgnoringCase(joinPath(folder, name));
    if (Header* header = path ? load(*path) : nullptr)
      return header;
  }
  return nullptr;
}

Header* HeaderSearch::findBuiltin(std::string_view name) {
  const std::string normal = normalizePath(name);
  const std::optional<std::string_view> text = findBuiltinHeader(normal);
  if (!text)
    return nullptr;
  const std::string path = "<built-in>/" + normal;
  Header*& header = byPath_[path];
  if (!header)
    header = arena_.make<Header>(Header{.file = &sources_.addFile(path, std::string(*text)), .isBuiltin = true});
  return header;
}

} // namespace dxilc::preprocess
