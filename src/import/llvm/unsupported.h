#pragma once

#include "base/format.h"
#include "base/integers.h"

#include <string>

namespace llvm {
class Instruction;
class Type;
} // namespace llvm

namespace dxilc::llvm_import {

/// Thrown for IR that has no meaning in DXIL.
struct Unsupported {
  std::string message;
  /// Whether the message already names a function and an instruction.
  bool isLocated = false;
  /// Of text that does not parse.
  u32 line = 0, column = 0;
};

template <class... Args> [[noreturn]] void fail(fmt::format_string<Args...> pattern, Args&&... args) {
  throw Unsupported{fmt::format(pattern, std::forward<Args>(args)...)};
}

[[noreturn]] void failAt(const llvm::Instruction& instruction, std::string_view message);

/// Runs `step`, and blames the instruction for what that cannot do.
template <class Step> void blaming(const llvm::Instruction& instruction, Step&& step) {
  try {
    step();
  } catch (const Unsupported& fault) {
    if (fault.isLocated)
      throw;
    failAt(instruction, fault.message);
  }
}

std::string spell(const llvm::Type* type);

} // namespace dxilc::llvm_import
