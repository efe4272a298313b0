#pragma once

#include "base/integers.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dxilc {

/// Thrown for a file that cannot be read or written.
struct FileError {
  std::string message;
};

struct FileContents {
  std::string bytes;
  /// The same for all paths to one file, so that #pragma once sees through links. 0 if it is not known.
  u64 identity = 0;
};

/// Stops one byte past `limit`, so that a device with no end cannot hang it. On failure, `errno` says why.
std::optional<FileContents> tryReadFile(const std::string& path, size_t limit);

/// Throws FileError, also for a file of more than 1 GiB.
std::vector<u8> readFile(const std::string& path);

/// The files whose paths differ from `path` in letter case only, in byte order. Links to one file count once.
std::vector<std::string> findFilesIgnoringCase(std::string_view path);

/// The path up to and including its last slash.
std::string_view folderOf(std::string_view path);

/// Removes the text up to the next slash from `path`, and returns it.
std::string_view takePathComponent(std::string_view& path);

/// Writes all of its files or none. Each gets a temporary name, and they are renamed only once all are whole. An
/// interrupt waits for that, and a file that is replaced keeps its mode. A device or a pipe is written directly.
class OutputFiles {
public:
  void add(const std::string& path, std::string_view contents) { outputs_.push_back({path, std::string(contents)}); }
  /// Throws FileError.
  void commit() const;

private:
  struct Output {
    std::string path;
    std::string contents;
  };

  std::vector<Output> outputs_;
};

} // namespace dxilc
