#pragma once

// What differs between operating systems. Paths are UTF-8, and after a failure `errno` says why.

#include "base/integers.h"

#include <cstdio>
#include <optional>
#include <string>

namespace dxilc::os {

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

/// Makes a new file that is to replace `target`. Fails with EEXIST if `path` is taken, and if `target` is read-only.
std::FILE* createReplacement(const std::string& path, const std::string& target);

bool replace(const std::string& replacement, const std::string& target);
void remove(const std::string& path);

} // namespace dxilc::os
