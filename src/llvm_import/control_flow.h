#pragma once

#include "llvm_import/context.h"

namespace dxilc::llvm_import {

/// Appends the whole of a prepared function.
void translateBody(Context& context, const FlowPlan& plan);

} // namespace dxilc::llvm_import
