#pragma once

#include "base/small_vector.h"
#include "opt/structure.h"

namespace dxilc::opt {

/// The instructions near the start of an If's first arm that its second arm computes too, and that may run before
/// the branch instead. They are in order, and use only each other and what comes before the If.
SmallVector<u32> findCommonCode(const Body& body, const Structure& structure, u32 branch);

} // namespace dxilc::opt
