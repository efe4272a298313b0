#include "files/files.h"

#include "base/format.h"
#include "files/os.h"
#include "files/program.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace dxilc {
namespace {

std::optional<FileContents> readStream(std::FILE* file, size_t limit) {
  const os::FileStatus status = os::statusOf(file);
  FileContents contents{.identity = status.identity};
  std::string& bytes = contents.bytes;
  // A pipe has no size, so read until a read falls short.
  size_t size = 0;
  for (size_t room = std::min<u64>(status.size.value_or(4096), limit) + 1; size == bytes.size() && size <= limit;
       room = std::min(2 * room, limit + 1)) {
    bytes.resize(room);
    size += std::fread(bytes.data() + size, 1, room - size, file);
  }
  bytes.resize(size);
  if (std::ferror(file))
    return std::nullopt;
  return contents;
}

} // namespace

std::optional<FileContents> tryReadFile(const std::string& path, size_t limit) {
  const os::File file(os::open(path, "rb"));
  if (!file)
    return std::nullopt;
  std::setvbuf(file.get(), nullptr, _IONBF, 0);
  return readStream(file.get(), limit);
}

std::optional<FileContents> tryReadStandardInput(size_t limit) { return readStream(stdin, limit); }

std::vector<u8> readFile(const std::string& path) {
  constexpr size_t limit = size_t{1} << 30;
  const std::optional<FileContents> contents =
      path == standardStream ? tryReadStandardInput(limit) : tryReadFile(path, limit);
  if (!contents || contents->bytes.size() > limit)
    throw FileError{
        fmt::format("cannot read '{}': {}", path, contents ? "it is larger than 1 GiB" : std::strerror(errno))};
  const auto* bytes = reinterpret_cast<const u8*>(contents->bytes.data());
  return {bytes, bytes + contents->bytes.size()};
}

std::string_view folderOf(std::string_view path) { return path.substr(0, path.find_last_of("/\\") + 1); }

std::string_view takePathComponent(std::string_view& path) {
  const std::string_view component = path.substr(0, path.find_first_of("/\\"));
  path.remove_prefix(std::min(component.size() + 1, path.size()));
  return component;
}

} // namespace dxilc
