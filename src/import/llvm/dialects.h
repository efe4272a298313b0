#pragma once

// Each version of Clang says some things in its own way. These leave one way for the importer to know.

#include <span>
#include <string_view>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace dxilc::llvm_import {

/// Stands for `llvm.dx.resource.getpointer` with a vector of coordinates, which LLVM 22 does not allow.
inline constexpr std::string_view texelPointerName = "llvm.dx.resource.gettexelpointer";

/// Rewrites the calls of `llvm.dx` intrinsics so that LLVM 22's verifier takes them. One that it lacks keeps its name,
/// unless it would be taken for another.
/// The module need not be valid.
void adaptIntrinsics(llvm::Module& module);

/// Moves each phi or select of handles through memory, since LLVM 22's verifier refuses those and 21's optimiser makes
/// them.
void spillChosenHandles(llvm::Function& function);

/// Drops what debug information says of local variables and types, which the importer has no use for. LLVM 23 lists
/// those in a way that would make 22 drop all of it.
void dropDebugVariables(llvm::Module& module);

/// Gives an implicit binding to each global handle that none of the functions sets, as older Clangs leave a resource
/// with no register. Needs: their calls have been expanded.
void bindLooseHandles(llvm::Module& module, std::span<llvm::Function* const> functions);

} // namespace dxilc::llvm_import
