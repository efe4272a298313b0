#pragma once

#include "files/files.h"

#include <optional>
#include <string>
#include <vector>

namespace dxilc::preprocess {

/// Where a compile's files come from.
class FileSystem {
public:
  virtual ~FileSystem() = default;

  /// Returns nothing if there is no such file, or it cannot be read.
  virtual std::optional<FileContents> read(const std::string& path) = 0;
  /// The files whose paths differ from `path` in letter case only. They are asked for when all else has failed.
  virtual std::vector<std::string> findIgnoringCase(const std::string& /*path*/) { return {}; }
};

class DiskFileSystem : public FileSystem {
public:
  std::optional<FileContents> read(const std::string& path) override;
  std::vector<std::string> findIgnoringCase(const std::string& path) override { return findFilesIgnoringCase(path); }
};

/// For a program, where the path `-` is standard input. No header has that path, since each has a folder.
class ProgramFileSystem final : public DiskFileSystem {
public:
  std::optional<FileContents> read(const std::string& path) override;
};

class MemoryFileSystem final : public FileSystem {
public:
  void add(std::string_view path, std::string bytes);
  std::optional<FileContents> read(const std::string& path) override;

private:
  std::vector<std::pair<std::string, std::string>> files_;
};

/// The path with forward slashes, and without the `.` and `..` that can be dropped by looking at it alone.
std::string normalizePath(std::string_view path);

/// Drops a byte order mark, and turns UTF-16 that has one into UTF-8. In a file with no line feed, a
/// carriage return ends a line. Other bytes stay as they are.
std::string decodeText(std::string bytes);

} // namespace dxilc::preprocess
