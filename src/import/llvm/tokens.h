#pragma once

// Convergence tokens say which lanes run an operation together.

namespace llvm {
class Function;
} // namespace llvm

namespace dxilc::llvm_import {

/// Mends the tokens that Clang 23 and its optimiser leave against LLVM's rules, where their meaning is plain. Clang's
/// driver runs no verifier, so its users never learn of these.
void repairTokens(llvm::Function& function);

/// Splits blocks so that each uses one token. LLVM merges the code before a `break` with that after its loop, though
/// only the first runs with the lanes of one iteration.
void separateTokens(llvm::Function& function);

} // namespace dxilc::llvm_import
