#pragma once

#include "import/llvm/memory.h"

namespace dxilc::llvm_import {

/// Appends what an instruction does, and gives its parts. It is not for a phi or a terminator.
Values translate(Context& context, Memory& memory, const llvm::Instruction& instruction);

} // namespace dxilc::llvm_import
