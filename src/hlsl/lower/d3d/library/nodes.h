#pragma once

// The nodes of work graphs.

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

/// Adds to the module its entry point and its function.
void lowerNode(const Unit& unit, const sema::Shader& node);

/// Gives the handle of an input, an output or some output records, as operations take it.
Value annotateNodeHandle(Context& context, Value handle, const Type* type, u32 moreFlags = 0);

} // namespace dxilc::lower::d3d
