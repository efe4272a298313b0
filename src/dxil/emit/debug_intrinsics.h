#pragma once

#include "dxil/emit/debug_scopes.h"
#include "dxil/emit/emit.h"

namespace dxilc::emit {

/// The scalar as a constant of DXIL. A bool is an i32, as it is in memory.
dxil::ValueId debugConstantOf(dxil::Module& module, const ir::Constant& constant);

/// Gives each instruction its location. Where a note lies, it adds a call of llvm.dbg.value or llvm.dbg.declare, or for
/// a statement that has no code, a load that nothing uses.
void describeBodies(Program& program, const ir::Module& source, DebugScopeWriter& scopes);

} // namespace dxilc::emit
