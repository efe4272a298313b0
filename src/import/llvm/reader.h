#pragma once

#include "base/integers.h"

#include <memory>
#include <string>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace dxilc::llvm_import {

inline constexpr u32 oldestVersion = 21, newestVersion = 23;

/// The major version of the LLVM that wrote some text or bitcode, or zero if it does not say.
u32 versionOf(const std::string& contents);

struct ParsedModule {
  std::unique_ptr<llvm::Module> module;
  /// The `ve` of its data layout, which LLVM 22 cannot hold.
  bool alignsVectorsAsElements = false;
};

/// Parses text or bitcode, gives it the one form that the importer knows, and verifies it.
ParsedModule readModule(const std::string& contents, const std::string& name, llvm::LLVMContext& context);

} // namespace dxilc::llvm_import
