#pragma once

#include <string>
#include <vector>

namespace dxilc::bench {

struct Run {
  bool succeeded;
  /// User and system CPU time.
  double seconds;
  std::string errors;
};

/// Discards its standard output. Throws FileError if it cannot start.
Run runProgram(std::string program, std::vector<std::string> arguments);

} // namespace dxilc::bench
