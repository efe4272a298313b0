#pragma once

#include "import/llvm/flow_plan.h"
#include "ir/function.h"

namespace dxilc::llvm_import {

ir::Hint branchHintOf(const llvm::Instruction& branch);

/// To LLVM, unrolling is a request, and to the IR an order. So it is passed on only for a constant trip count.
ir::Hint loopHintOf(const FlowPlan& plan, u32 header);

} // namespace dxilc::llvm_import
