#pragma once

#include "import/llvm/flow_plan.h"

namespace dxilc::llvm_import {

/// Leaves an entry point with no calls but of intrinsics, with reducible flow, and with its plain variables in SSA
/// form. It first runs the module's global constructors.
FlowPlan prepare(llvm::Function& entry);

/// Expands the calls in a library's exported functions, and refuses any that keeps a handle or a pointer in a global.
/// It comes before any of them is prepared, since each then runs the global constructors itself.
void isolateExports(std::span<llvm::Function* const> exports);

} // namespace dxilc::llvm_import
