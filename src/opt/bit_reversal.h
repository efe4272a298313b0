#pragma once

#include "opt/knowledge.h"

namespace dxilc::opt {

/// If the Or of these is the last step of reversing a 32-bit value by shifts and masks, gives that value.
Value findReversedValue(const Builder& builder, Knowledge& knowledge, Values operands);

} // namespace dxilc::opt
