#pragma once

#include "dxil/emit/resources.h"

namespace dxilc::emit {

/// Gives the DXIL function its blocks.
void emitBody(Declarations& declarations, ir::FunctionId function, std::span<const HandleSource> handles,
              const Options& options);

} // namespace dxilc::emit
