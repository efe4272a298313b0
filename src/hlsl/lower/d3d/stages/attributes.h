#pragma once

#include "hlsl/lower/core/context.h"

namespace dxilc::lower::d3d {

/// Checks an entry point's attributes against its stage, and reads those that are not particular to nodes. The
/// function, the signatures and whatever the parameters decide are left to the caller.
ir::EntryPoint describeEntryPoint(const Unit& unit, const sema::Function& function, Stage stage);

} // namespace dxilc::lower::d3d
