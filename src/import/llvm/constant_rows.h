#pragma once

#include "import/llvm/context.h"

namespace dxilc::llvm_import {

/// Reads through a pointer into a constant buffer whose contents are a `dx.Layout`. The pointer counts the bytes of
/// plain structs and arrays, while in the buffer each field has the layout's offset, and each element starts a row.
Values readThroughRowLayout(Context& context, llvm::Type* handle, const Address& address, Leaves leaves);

} // namespace dxilc::llvm_import
