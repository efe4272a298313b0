#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::vulkan {

/// Gives the present entry point its execution model, and the modes that its attributes and the options ask for.
void declareModes(Context& context);
/// Says how the threads of a group form quads, if the lowered code needs that.
void declareQuads(Context& context);

} // namespace dxilc::lower::vulkan
