#pragma once

#include "ops/root_signature.h"

#include <optional>

namespace llvm {
class Function;
}

namespace dxilc::llvm_import {

/// What !dx.rootsignatures gives an entry point.
std::optional<ops::RootSignature> rootSignatureOf(const llvm::Function& entry);

} // namespace dxilc::llvm_import
