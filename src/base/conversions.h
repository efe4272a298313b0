#pragma once

// Conversions between numbers, for all that fold constants. A floating-point width is 16, 32 or 64.

#include "base/integers.h"

namespace dxilc {

/// The value of IEEE 754 bits.
double realFromBits(u64 bits, unsigned width);
/// The bits of the nearest number of that width, ties to even.
u64 realToBits(double value, unsigned width);
inline double roundToWidth(double value, unsigned width) { return realFromBits(realToBits(value, width), width); }

/// Drops the fraction and saturates, as Direct3D does. A NaN gives 0. The result is extended to 64 bits.
u64 realToInteger(double value, unsigned width, bool isSigned);
/// The nearest number of that width to an integer that has been extended to 64 bits.
double integerToReal(u64 bits, bool isSigned, unsigned width);

/// As std::fmin and std::fmax, but -0 is below 0. Which zero those give depends on how this program was compiled.
double smallerReal(double a, double b);
double largerReal(double a, double b);

} // namespace dxilc
