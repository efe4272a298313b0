#pragma once

#include "hlsl/lower/core/place.h"

namespace dxilc::lower {

/// Some slots of an aggregate of numbers as another such type, converted as they are accessed. A run-time index
/// may not choose among the members of the aggregate's own structs.
const Place* viewAs(Context& context, const Type* type, const Place* whole, u32 firstSlot = 0);

} // namespace dxilc::lower
