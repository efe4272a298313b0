#pragma once

#include "dxil/emit/emit.h"
#include "dxil/emit/resources.h"

namespace dxilc::emit {

/// Gives the DXIL function its blocks.
EmittedBody emitBody(Declarations& declarations, ir::FunctionId function, std::span<const HandleSource> handles,
                     const Options& options);

} // namespace dxilc::emit
