#pragma once

#include "host/driver/compile.h"
#include "import/llvm/import.h"

namespace dxilc::llc {

/// dxilc-llc's command line. The module says what to compile, so the profile and `entryPoint` are only checked.
struct Options : driver::Options {
  std::string profile;
  llvm_import::Options import;
};

/// Reads the arguments after the program's name. Throws driver::OptionError.
Options parseOptions(std::span<const std::string> arguments);
std::string_view helpText();

/// Compiles LLVM IR, as text or bitcode, in memory.
driver::Result compile(const Options& options, const std::string& contents);

} // namespace dxilc::llc
