#include "host/lsp/files.h"

#include "base/text.h"
#include "host/lsp/uri.h"

#include <filesystem>

namespace dxilc::lsp {
namespace {

namespace fs = std::filesystem;

constexpr bool ignoresLetterCase = fs::path::preferred_separator == '\\';

fs::path nativePath(const std::string& path) { return std::u8string(path.begin(), path.end()); }

std::string textOfPath(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

/// The file need not exist.
std::string resolveLinks(const std::string& path) {
  try {
    return textOfPath(fs::weakly_canonical(fs::absolute(nativePath(path))));
  } catch (const fs::filesystem_error&) {
    return preprocess::normalizePath(path);
  }
}

} // namespace

void Files::setRoot(std::string folder) {
  root_ = std::move(folder) + '/';
  forgetKeys();
}

std::string Files::absolute(const std::string& path) const {
  return path.starts_with('/') || path.starts_with('\\') || startsWithDrive(path) ? path : root_ + path;
}

FileKey Files::keyOf(const std::string& path) {
  // Each letter that is typed in an #include names more paths.
  constexpr size_t mostKeys = 20'000;
  if (keys_.size() > mostKeys)
    forgetKeys();
  const auto [known, isNew] = keys_.try_emplace(path);
  if (isNew) {
    std::string whole = absolute(path);
    std::ranges::replace(whole, '\\', '/');
    known->second = resolveLinks(whole);
    if (ignoresLetterCase)
      std::ranges::transform(known->second, known->second.begin(), toLowerCase);
  }
  return known->second;
}

std::shared_ptr<const Text> Files::textOf(const FileKey& key) {
  if (const auto found = overlays_.find(key); found != overlays_.end())
    return found->second;
  return std::make_shared<Text>(preprocess::decodeText(read(key).value_or(FileContents()).bytes));
}

std::vector<std::string> Files::list(const std::string& folder) {
  const FileKey key = keyOf(folder + "/.");
  std::vector<std::string> names;
  std::error_code error, unused;
  for (fs::directory_iterator entry(nativePath(key), error); !error && entry != fs::end(entry); entry.increment(error))
    names.push_back(textOfPath(entry->path().filename()) + (entry->is_directory(unused) ? "/" : ""));
  for (const auto& [path, text] : overlays_)
    if (const std::string_view parent = folderOf(path); parent == key || parent == key + '/')
      names.push_back(path.substr(parent.size()));
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

std::optional<FileContents> Files::read(const std::string& path) {
  const FileKey key = keyOf(path);
  const auto found = overlays_.find(key);
  std::optional<FileContents> contents;
  if (found != overlays_.end()) {
    contents = {found->second->bytes()};
    // The compiler would drop a byte order mark, which the editor counts.
    if (contents->bytes.starts_with("\xEF\xBB\xBF"))
      contents->bytes.replace(0, 3, 3, ' ');
  } else if (std::error_code error; fs::is_regular_file(nativePath(key), error)) {
    // A pipe or a terminal would never answer, and standard input holds the editor's messages.
    contents = preprocess::DiskFileSystem().read(key);
  }
  if (contents)
    contents->identity = boost::hash_value(key);
  return contents;
}

std::vector<std::string> Files::findIgnoringCase(const std::string& path) {
  return findFilesIgnoringCase(absolute(path));
}

} // namespace dxilc::lsp
