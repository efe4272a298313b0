#pragma once

// LLVM narrows and widens integers of its own accord, but a device may lack 16-bit or 64-bit ones. These tell whether
// a shader really needs them.

#include "import/llvm/flow_plan.h"

namespace dxilc::llvm_import {

/// Whether it has halves, or 16-bit numbers in a resource.
bool needs16BitTypes(const llvm::Function& function);

/// Whether it does more with integers of over 32 bits than move their bits, or has them in a resource.
bool computesInt64(const FlowPlan& function);

} // namespace dxilc::llvm_import
