#pragma once

#include "hlsl/lower/core/expressions.h"

namespace dxilc::lower {

Operand lowerCall(Context& context, const sema::CallExpr& call);

/// Lowers a function's body in place, and gives its result. The argument of an `in` parameter is a value, or a place
/// that does not change during the call. That of any other is the place that the body reads and writes.
Operand expand(Context& context, const sema::Function& function, std::span<const Operand> arguments);

} // namespace dxilc::lower
