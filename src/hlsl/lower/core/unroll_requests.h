#pragma once

#include "hlsl/sema/tree.h"

namespace dxilc::lower {

/// Whether DXC holds a loop to its [unroll], so that one of unknown length is an error, and [unroll(n)] ends it after n
/// iterations. It does so only if it can move the test to the loop's end, for which the test must be short and free of
/// branches, and no other exit may be there already. Other loops it leaves as they are written.
bool isUnrollBinding(const sema::LoopStmt& loop);

} // namespace dxilc::lower
