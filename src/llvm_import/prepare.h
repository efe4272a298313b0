#pragma once

#include "llvm_import/flow_plan.h"

namespace dxilc::llvm_import {

/// Leaves an entry point with no calls but of intrinsics, with reducible flow, and with its plain variables in SSA
/// form. It first runs the module's global constructors.
FlowPlan prepare(llvm::Function& entry);

} // namespace dxilc::llvm_import
