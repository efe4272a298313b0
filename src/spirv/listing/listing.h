#pragma once

#include "base/integers.h"

#include <span>
#include <string>

namespace dxilc::spirv {

struct FormatError {
  size_t word;
};

bool isModule(std::span<const u8> file);

/// In the notation of spirv-dis, with ids named as far as the module allows. Throws FormatError.
std::string disassemble(std::span<const u8> file);

} // namespace dxilc::spirv
