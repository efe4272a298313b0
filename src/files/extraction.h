#pragma once

#include "files/files.h"

#include <map>

namespace dxilc {

/// Writes files whose names come from elsewhere into a folder, and nowhere else. It follows no link within the folder,
/// and replaces no file. The functions throw FileError.
class Extraction {
public:
  /// Makes the folder, if it does not exist.
  explicit Extraction(std::string folder);

  /// Returns the file's path. It has the name's folders, less any root, and `_` for what is unsafe on any system.
  std::string add(std::string_view name, std::string_view contents);
  void commit() const { files_.commit(); }

private:
  std::string claim(const std::string& path);

  std::string folder_;
  OutputFiles files_;
  /// How often each path, in lower case, has been asked for.
  std::map<std::string, size_t> claimed_;
};

} // namespace dxilc
