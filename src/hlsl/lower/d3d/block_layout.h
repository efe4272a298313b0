#pragma once

#include "hlsl/sema/layout.h"

namespace dxilc::lower::d3d {

/// Gives each variable of a cbuffer, a tbuffer or $Globals its offset, and returns the buffer's size.
u32 placeVariables(sema::Layouts& layouts, const Target& target, std::span<const sema::Variable* const> variables,
                   std::span<u32> offsets);

} // namespace dxilc::lower::d3d
