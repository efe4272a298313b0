#include "hlsl/preprocess/headers.h"

#include "hlsl/preprocess/builtin_headers.h"
#include "hlsl/preprocess/limits.h"
#include "hlsl/preprocess/token_cache.h"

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

Header* HeaderSearch::load(const std::string& path) {
  if (const auto known = byPath_.find(path); known != byPath_.end())
    return known->second;
  std::optional<FileContents> contents = files_.read(path);
  if (!contents)
    return byPath_[path] = nullptr;

  // Only a file system can tell whether `a/../b` is `b`, since `a` may be a link. If it does not, assume so.
  Header*& header = contents->identity != 0 ? byIdentity_[contents->identity] : byPath_[normalizePath(path)];
  if (!header) {
    const SourceFile& file = sources_.addFile(path, decodeText(std::move(contents->bytes)));
    header = arena_.make<Header>(&file, cache_ ? cache_->recognize(file) : nullptr);
  }
  return byPath_.insert_or_assign(path, static_cast<Header*>(header)).first->second;
}

Header* HeaderSearch::find(std::string_view name, std::span<const std::string_view> folders, SourceLoc loc) {
  for (const std::string_view folder : folders) {
    const std::string path = joinPath(folder, name);
    pathsTried_ += 1 + path.size() / bytesOfOnePath;
    if (pathsTried_ > maxPathsTried)
      diagnostics_.fatal(loc, "headers are looked for in more than {} places", maxPathsTried);
    if (Header* header = load(path))
      return header;
  }
  for (const std::string_view folder : folders)
    if (Header* header = loadIgnoringCase(joinPath(folder, name), loc))
      return header;
  return nullptr;
}

Header* HeaderSearch::loadIgnoringCase(const std::string& path, SourceLoc loc) {
  const auto [known, isNew] = ignoringCase_.try_emplace(path);
  if (!isNew)
    return known->second;
  if (ignoringCase_.size() > maxPathsTriedIgnoringCase)
    diagnostics_.fatal(loc, "headers that no folder has under their exact names are looked for in more than {} places",
                       maxPathsTriedIgnoringCase);
  const std::vector<std::string> matches = files_.findIgnoringCase(path);
  if (matches.size() > 1)
    diagnostics_.fatal(loc, "'{}' could be '{}' or '{}'; write the name with the letter case of one of them", path,
                       matches[0], matches[1]);
  return known->second = matches.empty() ? nullptr : load(matches[0]);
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
