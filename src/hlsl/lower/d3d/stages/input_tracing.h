#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

/// Reads again the input that `value` was copied from, with another operation: one that takes an element, a row and a
/// column, and then `extraOperands`. Gives no value if `value` is no copy of an input.
Value rereadInput(Context& context, Value value, Op op, Values extraOperands);

} // namespace dxilc::lower::d3d
