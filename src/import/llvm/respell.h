#pragma once

// LLVM 22's readers refuse a few spellings that LLVM 23 added. None changes what a shader does, so these put others in
// their place.

#include "import/llvm/unsupported.h"

#include <llvm/Support/Error.h>

namespace dxilc::llvm_import {

/// Keeps the numbers of lines. It also declares each `llvm.dx` intrinsic that the text leaves undeclared, with a type
/// that `adaptIntrinsics` corrects.
std::string respellText(std::string_view text);

std::string respellBitcode(std::string_view bitcode);

inline void orFail(llvm::Error error) {
  if (error)
    fail("{}", llvm::toString(std::move(error)));
}

template <class T> T orFail(llvm::Expected<T> outcome) {
  orFail(outcome.takeError());
  return std::move(*outcome);
}

} // namespace dxilc::llvm_import
