#pragma once

#include "import/llvm/intrinsics.h"

namespace dxilc::llvm_import {

/// Fills the entry point's signatures from !dx.semantic.signatures, if that lists it. Returns whether it does.
bool readSignatures(const llvm::Function& function, ir::EntryPoint& entry, ir::Module& module);

/// Unless the signatures are declared, each call moves a whole element, and adds it. Its semantic is the next of those
/// that the caller gives, or else for an input the name of the call's result.
Values loadInput(const Call& call);
Values storeOutput(const Call& call);

/// Refuses a list of semantics that is longer than its signature. Needs: the function has been translated.
void checkSemanticCounts(const Context& context);

} // namespace dxilc::llvm_import
