#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower {

/// The field's value, of its own type, from the integer that holds it.
Value extractBitField(Context& context, Value unit, const sema::Field& field);
/// The unit with the field replaced.
Value insertBitField(Context& context, Value unit, const sema::Field& field, Value value);

} // namespace dxilc::lower
