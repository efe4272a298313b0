#pragma once

#include "base/integers.h"

#include <vector>

namespace llvm {
class Function;
}

namespace dxilc::llvm_import {

/// The serialised root signature that !dx.rootsignatures gives an entry point, or nothing.
std::vector<u8> rootSignatureOf(const llvm::Function& entry);

} // namespace dxilc::llvm_import
