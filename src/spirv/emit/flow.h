#pragma once

#include "spirv/emit/debug_info.h"

namespace dxilc::spirv {

/// Writes a body's regions as SPIR-V's constructs, from the function's first block on.
/// Needs: `sealMultiLevelJumps` done.
void writeBody(Writer& writer, DebugInfo& debugInfo, const ir::Body& body);

} // namespace dxilc::spirv
