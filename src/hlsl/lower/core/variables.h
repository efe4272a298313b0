#pragma once

#include "hlsl/lower/core/expressions.h"

namespace dxilc::lower {

/// Whether a variable needs memory of its own, or may be bound to its first value.
bool needsMemory(Context& context, const sema::Variable& variable);

/// Declares the memory of a variable, with undefined contents.
const Place* makeLocal(Context& context, const sema::Variable& variable);

/// Gives a variable its first value, and returns what its name then stands for.
Operand bind(Context& context, const sema::Variable& variable, const Operand& value);

/// Starts the life of the ray queries and hit objects in a variable that has no initialiser.
void constructObjects(Context& context, const Place* place);

} // namespace dxilc::lower
