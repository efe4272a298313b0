#pragma once

#include "lint/code.h"

namespace dxilc::lint {

/// Warns of barriers and derivatives that only some threads reach, and of resources that threads choose differently
/// without NonUniformResourceIndex.
void warnOfDivergence(const Code& code, Reporter& reporter);

} // namespace dxilc::lint
