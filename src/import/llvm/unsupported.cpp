#include "import/llvm/unsupported.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/Instruction.h>
#include <llvm/Support/raw_ostream.h>

namespace dxilc::llvm_import {

void failAt(const llvm::Instruction& instruction, std::string_view message) {
  std::string text = fmt::format("in function '{}': {}\n", instruction.getFunction()->getName().str(), message);
  llvm::raw_string_ostream(text) << instruction;
  throw Unsupported{std::move(text), true};
}

std::string spell(const llvm::Type* type) {
  std::string text;
  llvm::raw_string_ostream(text) << *type;
  return text;
}

} // namespace dxilc::llvm_import
