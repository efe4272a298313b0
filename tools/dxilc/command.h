#pragma once

#include "host/driver/compile.h"

#include <string>
#include <string_view>
#include <vector>

namespace dxilc {

/// Carries out one command line, and returns whether it succeeded. `origin` starts any error that has no place in a
/// source file. Each message is printed in one piece, so commands may run side by side.
bool runCommand(const std::vector<std::string>& arguments, std::string_view origin,
                driver::CompileCache* cache = nullptr);

void printError(std::string_view origin, std::string_view message);

} // namespace dxilc
