#pragma once

#include "import/llvm/memory.h"

namespace dxilc::llvm_import {

/// Appends the whole of a prepared function.
void translateBody(Context& context, Memory& memory, const FlowPlan& plan);

} // namespace dxilc::llvm_import
