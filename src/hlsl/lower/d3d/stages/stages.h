#pragma once

// What the rest of lowering asks about entry points and the functions of libraries.

#include "hlsl/lower/core/expressions.h"

namespace dxilc::lower {

/// Adds to the module the entry point, or the functions that a library exports.
void lowerEntryPoints(const Unit& unit);

/// Whether a call of the function stays a call. Any other is expanded in place.
bool isRealCall(const Context& context, const sema::Function& function);
/// The arguments are as `expand` takes them.
Operand emitCall(Context& context, const sema::Function& function, std::span<const Operand> arguments);

} // namespace dxilc::lower
