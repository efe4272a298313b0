#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace dxilc::llvm_import {

/// Rewrites `llvm.matrix.*` and GEPs of vectors of pointers as plainer instructions.
void expandCompoundInstructions(llvm::Function& function);

} // namespace dxilc::llvm_import
