#pragma once

#include "base/diagnostics.h"
#include "ir/module.h"

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace dxilc::llvm_import {

/// A module of LLVM IR that has been parsed and verified. Its members throw CompileAborted after an error.
class Source {
public:
  /// Takes text or bitcode. The name is for messages.
  Source(const std::string& contents, const std::string& name, Diagnostics& diagnostics);
  ~Source();

  /// Fills an empty module, and sets its target. It rewrites the source as it goes, and so can be called only once.
  void importInto(ir::Module& module, Diagnostics& diagnostics);

private:
  std::unique_ptr<llvm::LLVMContext> context_;
  std::unique_ptr<llvm::Module> module_;
};

/// LLVM ends the process on some damaged input. This has it do so with a message and the status 1, not with a signal.
void exitOnFatalErrors();

} // namespace dxilc::llvm_import
