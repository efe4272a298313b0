#pragma once

#include "import/llvm/flow_plan.h"

namespace dxilc::llvm_import {

/// Leaves a function with no calls but of intrinsics. It first runs the module's global constructors.
void expandCalls(llvm::Function& function);

/// Makes its flow reducible, and puts its plain variables in SSA form.
FlowPlan planFlow(llvm::Function& function);

/// Expands the calls in a library's exported functions, and refuses any that keeps a handle or a pointer in a global.
/// It comes before `expandCalls` of any of them, since each then runs the global constructors itself.
void isolateExports(std::span<llvm::Function* const> exports);

} // namespace dxilc::llvm_import
