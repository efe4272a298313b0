#include "files/program.h"

#include "base/format.h"

#include <algorithm>
#include <cstdio>

namespace dxilc {

void printOutput(std::string_view bytes) {
  if (!bytes.empty() &&
      (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0))
    throw FileError{"cannot write to standard output"};
}

bool answersHelpOrVersion(std::span<const std::string> arguments, std::string_view program, std::string_view usage) {
  const auto has = [&](std::string_view option) { return std::ranges::count(arguments, option) != 0; };
  if (has("-h") || has("--help"))
    printOutput(usage);
  else if (has("--version"))
    printOutput(fmt::format("{} {}\n", program, DXILC_VERSION));
  else
    return false;
  return true;
}

} // namespace dxilc
