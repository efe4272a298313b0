#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace dxilc::llvm_import {

/// Rewrites `llvm.matrix.*`, GEPs of vectors of pointers and copies of handles as integers, as plainer instructions.
void expandCompoundInstructions(llvm::Function& function);

} // namespace dxilc::llvm_import
