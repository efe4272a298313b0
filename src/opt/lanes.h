#pragma once

#include "ir/builder.h"

namespace dxilc::opt {

/// One lane of a native vector, if it was put there as a scalar, or comes of constants.
ir::Value knownLaneOf(ir::Builder& builder, ir::Value vector, u32 lane);

/// The vector of the given type whose lanes these are, in order, if there is one.
ir::Value vectorBehind(const ir::Builder& builder, ir::Type type, ir::Values lanes);

} // namespace dxilc::opt
