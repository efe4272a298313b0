#pragma once

#include "base/diagnostics.h"
#include "base/source_manager.h"
#include "import/llvm/reader.h"
#include "ir/module.h"

namespace dxilc::llvm_import {

struct Options {
  /// The semantics of a shader's inputs and outputs, in order, for IR that does not hold them.
  std::vector<std::string> inputSemantics, outputSemantics;
};

struct SourceText {
  std::string_view path, text;
};

/// A module of LLVM IR that has been parsed and verified. Its members throw CompileAborted after an error.
class Source {
public:
  /// Takes text or bitcode. The name is for messages.
  Source(const std::string& contents, std::string name, Diagnostics& diagnostics);
  ~Source();

  /// Fills an empty module, and sets its target. It rewrites the source as it goes, and so can be called only once.
  /// Given `places`, it keeps the IR's lines as places there, and records the calls that were expanded.
  void importInto(ir::Module& module, const Options& options, SourceManager* places);

  /// The files of the program that the IR was made from, main file first. Their text is empty unless the IR holds it.
  std::vector<SourceText> programFiles() const;

private:
  ParsedModule readGuarded(const std::string& contents);
  template <class Step> auto reporting(Step&& step) const;

  std::string name_;
  Diagnostics& diagnostics_;
  u32 version_;
  std::unique_ptr<llvm::LLVMContext> context_;
  ParsedModule parsed_;
};

/// LLVM ends the process on some damaged input. This has it do so with a message and the status 1, and turns a crash of
/// its readers into an error. It takes over the process's signals, so it is for programs to call.
void exitOnFatalErrors();

} // namespace dxilc::llvm_import
