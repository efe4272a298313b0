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

/// Writes each file under a temporary name, and renames them only once all are whole, so that a failure leaves
/// earlier outputs as they were. A device or a pipe is written directly.
class OutputFiles {
public:
  OutputFiles() = default;
  OutputFiles(const OutputFiles&) = delete;
  /// Removes what was not committed.
  ~OutputFiles();

  void add(const std::string& path, std::string_view contents);
  void commit();

private:
  struct Staged {
    std::string temporary;
    std::string path;
  };

  std::vector<Staged> staged_;
};

} // namespace dxilc
