#pragma once

#include "dxil/emit/emit.h"

namespace dxilc::emit {

/// Compiles the root signatures of the program, of its entry points and of its subobjects. A shader's own must bind
/// all of its resources.
void emitRootSignatures(const ir::Module& source, Program& program, const Options& options, Diagnostics& diagnostics);

} // namespace dxilc::emit
