#pragma once

#include "opt/structure.h"

namespace dxilc::opt {

/// An access that is out of bounds cannot be reached. If `access` runs in every iteration that passes its loop's last
/// test before it, that test must fail instead. Gives the Exit that the test then takes, or `none`.
u32 findExitBefore(const Body& body, const Structure& structure, u32 access);

} // namespace dxilc::opt
