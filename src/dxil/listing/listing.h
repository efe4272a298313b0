#pragma once

#include "base/integers.h"

#include <span>
#include <string>

namespace dxilc::listing {

/// The listing that DXC prints for a container, a PDB, a DXIL part or bare bitcode: tables in comments, and then LLVM
/// assembly. Throws dxil::FormatError.
std::string disassemble(std::span<const u8> file);

} // namespace dxilc::listing
