#pragma once

// What the command lines of all programs share.

#include "files/files.h"

#include <span>

namespace dxilc {

/// For `readFile` and `OutputFiles`, this path stands for standard input or output.
constexpr std::string_view standardStream = "-";

inline bool isOption(std::string_view argument) { return argument.starts_with('-') && argument != standardStream; }

/// Stops one byte past `limit`.
std::optional<FileContents> tryReadStandardInput(size_t limit);

/// Throws FileError.
void printOutput(std::string_view bytes);

/// Prints the usage for `-h` or `--help`, or the version for `--version`, and says whether one of them was there.
bool answersHelpOrVersion(std::span<const std::string> arguments, std::string_view program, std::string_view usage);

} // namespace dxilc
