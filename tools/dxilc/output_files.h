#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dxilc {

/// Thrown for a file that cannot be written.
struct OutputError {
  std::string message;
};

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
