#include "files/files.h"

#include "base/format.h"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>
#include <unistd.h>

namespace dxilc {
namespace {

[[noreturn]] void failWriting(const std::string& path) {
  throw FileError{fmt::format("cannot write '{}': {}", path, std::strerror(errno))};
}

void writeAndClose(int file, std::string_view contents, const std::string& path) {
  if (file < 0)
    failWriting(path);
  while (!contents.empty()) {
    const ssize_t count = write(file, contents.data(), contents.size());
    if (count < 0 && errno != EINTR)
      failWriting(path);
    contents.remove_prefix(count < 0 ? 0 : count);
  }
  if (close(file) != 0)
    failWriting(path);
}

/// The file that a rename should replace, or "" if the path must be written in place.
std::string replaceableFileAt(const std::string& path, struct stat& status) {
  if (lstat(path.c_str(), &status) != 0 || S_ISREG(status.st_mode))
    return path;
  // A link such as /dev/stdout names a file that is already open, which a new file would not replace.
  char target[PATH_MAX];
  const bool isPlainLink = S_ISLNK(status.st_mode) && !path.starts_with("/dev/") && !path.starts_with("/proc/");
  return isPlainLink && realpath(path.c_str(), target) && stat(target, &status) == 0 && S_ISREG(status.st_mode) ? target
                                                                                                                : "";
}

} // namespace

std::optional<FileContents> tryReadFile(const std::string& path, size_t limit) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  struct stat status {};
  if (!file || fstat(fileno(file.get()), &status) != 0)
    return std::nullopt;
  std::setvbuf(file.get(), nullptr, _IONBF, 0);

  FileContents contents{.identity = status.st_ino == 0 ? 0 : status.st_ino ^ static_cast<u64>(status.st_dev) << 40};
  std::string& bytes = contents.bytes;
  // A pipe has no size, so read until a read falls short.
  size_t size = 0;
  for (size_t room = S_ISREG(status.st_mode) ? std::min<size_t>(status.st_size, limit) + 1 : 4096;
       size == bytes.size() && size <= limit; room = std::min(2 * room, limit + 1)) {
    bytes.resize(room);
    size += std::fread(bytes.data() + size, 1, room - size, file.get());
  }
  bytes.resize(size);
  if (std::ferror(file.get()))
    return std::nullopt;
  return contents;
}

std::vector<u8> readFile(const std::string& path) {
  constexpr size_t limit = size_t{1} << 30;
  const std::optional<FileContents> contents = tryReadFile(path, limit);
  if (!contents || contents->bytes.size() > limit)
    throw FileError{
        fmt::format("cannot read '{}': {}", path, contents ? "it is larger than 1 GiB" : std::strerror(errno))};
  const auto* bytes = reinterpret_cast<const u8*>(contents->bytes.data());
  return {bytes, bytes + contents->bytes.size()};
}

OutputFiles::~OutputFiles() {
  for (const Staged& file : staged_)
    unlink(file.temporary.c_str());
}

void OutputFiles::add(const std::string& path, std::string_view contents) {
  constexpr mode_t anyoneMayWrite = 0666;
  struct stat status {};
  const std::string target = replaceableFileAt(path, status);
  if (target.empty())
    return writeAndClose(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, anyoneMayWrite), contents, path);

  const std::string_view folder = std::string_view(target).substr(0, target.rfind('/') + 1);
  const mode_t mode = S_ISREG(status.st_mode) ? status.st_mode & 0777 : anyoneMayWrite;
  for (size_t attempt = staged_.size();; ++attempt) {
    const std::string temporary = fmt::format("{}.dxilc-{}-{}", folder, getpid(), attempt);
    const int file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL, mode);
    if (file < 0 && errno == EEXIST)
      continue;
    if (file >= 0)
      staged_.push_back({temporary, target});
    return writeAndClose(file, contents, path);
  }
}

void OutputFiles::commit() {
  for (const Staged& file : staged_)
    if (std::rename(file.temporary.c_str(), file.path.c_str()) != 0)
      failWriting(file.path);
  staged_.clear();
}

} // namespace dxilc
