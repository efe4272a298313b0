#pragma once

#include "hlsl/lower/core/context.h"

#include <functional>

namespace dxilc::lower {

/// Gives no value unless the instruction reads an input.
using InputReader = std::function<Value(Value instruction)>;

/// Has `reread` read again the input that `value` was copied from. Gives no value if `value` is no copy of an input.
Value rereadInput(Context& context, Value value, const InputReader& reread);

} // namespace dxilc::lower
