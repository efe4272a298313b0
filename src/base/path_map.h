#pragma once

#include <string>
#include <vector>

namespace dxilc {

/// What -ffile-prefix-map makes of the paths that go into outputs.
class PathMap {
public:
  /// It outranks those before it.
  void add(std::string_view folder, std::string_view replacement);
  /// Folders match as a whole, with either kind of slash. What follows a replacement has only forward ones.
  std::string apply(std::string_view path) const;

  bool operator==(const PathMap&) const = default;

private:
  std::vector<std::pair<std::string, std::string>> folders_;
};

} // namespace dxilc
