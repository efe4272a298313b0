#pragma once

#include "ir/module.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace dxilc::llvm_import {

/// From the triple and the module's flags.
Target targetOf(const llvm::Module& source);

/// The functions with the attribute "hlsl.shader". There is exactly one, unless the stage is Library.
std::vector<llvm::Function*> entryFunctionsOf(llvm::Module& source, Stage stage);

/// Whether a library offers it to others as a plain function.
bool isExported(const llvm::Function& function);

inline bool hasSignatures(const ir::EntryPoint& entry) {
  return entry.properties.stage == Stage::Vertex || entry.properties.stage == Stage::Pixel;
}

/// All but its function and its signatures.
ir::EntryPoint describeEntryPoint(const llvm::Function& function, ir::Module& module);

} // namespace dxilc::llvm_import
