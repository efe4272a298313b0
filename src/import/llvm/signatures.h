#pragma once

#include "import/llvm/intrinsics.h"

namespace dxilc::llvm_import {

/// Each call moves a whole element, and adds it to the entry point's signature. An input's semantic is the name of the
/// call's result.
Values loadInput(const Call& call);
/// The IR does not say an output's semantic. A pixel shader's are its targets in order. A vertex shader's first float4
/// is its position, and the rest are TEXCOORD in order.
Values storeOutput(const Call& call);

} // namespace dxilc::llvm_import
