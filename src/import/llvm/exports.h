#pragma once

// How values pass into and out of a library's exported functions.

#include "import/llvm/memory.h"

namespace llvm {
class Argument;
} // namespace llvm

namespace dxilc::llvm_import {

/// LLVM does not say what a pointer points to, so its bytes pass as an array of integers.
llvm::Type* passedMemoryOf(const llvm::Argument& pointer);

/// Declares the parameters and the result, and defines the arguments. The function works on copies of memory.
void receiveArguments(Context& context, Memory& memory, const llvm::Function& source);

/// Gives the caller the copies and the result. `exit` is a `ret` or an `unreachable`.
void returnToCaller(Context& context, Memory& memory, const llvm::Instruction& exit);

} // namespace dxilc::llvm_import
