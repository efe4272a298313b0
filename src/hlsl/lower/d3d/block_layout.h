#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

/// Gives each variable of a cbuffer, a tbuffer or $Globals its offset, and returns the buffer's size.
u32 placeVariables(const Unit& unit, std::span<const sema::Variable* const> variables, std::span<u32> offsets);

} // namespace dxilc::lower::d3d
