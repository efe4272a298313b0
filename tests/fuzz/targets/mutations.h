#pragma once

#include "fuzz/random.h"
#include "fuzz/targets/targets.h"

// Changes that keep the layers around them sound, so that they reach the code behind those.

namespace dxilc::fuzz {

/// Changes one 32-bit word, or the length.
std::vector<u8> mutateWords(Input bytes, Random& random);

/// Changes the records of a bitstream. Throws dxil::FormatError if it is not one.
std::vector<u8> mutateRecords(Input bitcode, Random& random);

/// Changes an operand of an instruction or of metadata, and keeps its type. Returns nothing for a module that breaks
/// LLVM's own rules. Throws dxil::FormatError.
std::vector<u8> mutateModule(Input bitcode, Random& random);

} // namespace dxilc::fuzz
