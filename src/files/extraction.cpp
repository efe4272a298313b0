#include "files/extraction.h"

#include "base/format.h"
#include "base/text.h"
#include "files/os.h"

#include <cerrno>
#include <cstring>

namespace dxilc {
namespace {

std::string inLowerCase(std::string text) {
  std::ranges::transform(text, text.begin(), toLowerCase);
  return text;
}

/// Windows takes these for devices in any folder, and with any extension.
bool namesDevice(const std::string& name) {
  const std::string stem = inLowerCase(name.substr(0, name.find_first_of(". ")));
  return isAmong(stem, "con prn aux nul conin$ conout$") ||
         (stem.size() == 4 && isAmong(stem.substr(0, 3), "com lpt") && stem[3] >= '0' && stem[3] <= '9');
}

/// Windows drops the dots and spaces that end a name. Replacing those also makes `__` of `..`.
std::string safeNameFor(std::string_view component) {
  constexpr std::string_view forbidden = "<>:\"|?*";
  std::string name(component);
  std::ranges::replace_if(
      name, [&](char c) { return isControl(c) || forbidden.find(c) != forbidden.npos; }, '_');
  std::fill(name.begin() + (name.find_last_not_of(". ") + 1), name.end(), '_');
  return namesDevice(name) ? '_' + name : name;
}

void refuseLink(const std::string& path) {
  if (os::isLink(path))
    throw FileError{fmt::format("cannot extract to '{}': it is a link", path)};
}

void ensureFolder(const std::string& path) {
  if (!os::makeFolder(path) && errno != EEXIST)
    throw FileError{fmt::format("cannot make the folder '{}': {}", path, std::strerror(errno))};
}

} // namespace

Extraction::Extraction(std::string folder) : folder_(std::move(folder)) {
  if (!folder_.ends_with('/'))
    folder_ += '/';
  ensureFolder(folder_);
}

std::string Extraction::add(std::string_view name, std::string_view contents) {
  std::string path = folder_, last;
  while (!name.empty()) {
    const std::string_view component = takePathComponent(name);
    if (component.empty() || component == ".")
      continue;
    if (!last.empty()) {
      refuseLink(path += last);
      ensureFolder(path += '/');
    }
    last = safeNameFor(component);
  }
  path = claim(path + (last.empty() ? "_" : last));
  refuseLink(path);
  const std::optional<FileContents> existing = tryReadFile(path, contents.size());
  if (existing ? existing->bytes != contents : errno != ENOENT)
    throw FileError{fmt::format("cannot extract to '{}': {}", path,
                                existing ? "it exists, with other contents" : std::strerror(errno))};
  if (!existing)
    files_.add(path, contents);
  return path;
}

/// Two names may come to one path.
std::string Extraction::claim(const std::string& path) {
  const size_t earlier = claimed_[inLowerCase(path)]++;
  return earlier == 0 ? path : claim(fmt::format("{}.{}", path, earlier + 1));
}

} // namespace dxilc
