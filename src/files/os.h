#pragma once

// What differs between operating systems. Paths are UTF-8, and after a failure `errno` says why.

#include "base/integers.h"

#include <cstdio>
#include <memory>
#include <optional>
#include <string>

namespace dxilc::os {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::FILE* open(const std::string& path, const char* mode);

struct FileStatus {
  /// As FileContents::identity.
  u64 identity = 0;
  /// A pipe or a device has none.
  std::optional<u64> size;
};

FileStatus statusOf(std::FILE* file);

/// The file that an output should replace, which need not exist. Nothing if it can only be written in place.
std::optional<std::string> replaceableFileAt(const std::string& path);

/// Makes a new file that is to replace `target`, with its mode. Fails if `target` is read-only, and with EEXIST if
/// `path` is taken.
std::FILE* createReplacement(const std::string& path, const std::string& target);

/// Fails with EEXIST if there is anything of that name.
bool makeFolder(const std::string& path);
/// Whether it is a symbolic link, or on Windows a junction too.
bool isLink(const std::string& path);

/// Gives a file a second name, which not every file system can. Fails with ENOENT if there is no such file.
bool link(const std::string& file, const std::string& name);
bool replace(const std::string& replacement, const std::string& target);
void remove(const std::string& path);

} // namespace dxilc::os
