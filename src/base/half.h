#pragma once

#include "base/integers.h"

namespace dxilc {

/// The exact value of IEEE 754 binary16 bits.
float halfToFloat(u16 bits);

/// Rounds to the nearest binary16, ties to even.
u16 roundToHalf(double value);

/// Rounds towards zero, as Direct3D's f32tof16 does. Finite values stay finite.
u16 truncateToHalf(double value);

} // namespace dxilc
