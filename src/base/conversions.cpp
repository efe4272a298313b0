#include "base/conversions.h"

#include "base/half.h"

#include <bit>
#include <cmath>

namespace dxilc {

double realFromBits(u64 bits, unsigned width) {
  switch (width) {
  case 16: return halfToFloat(static_cast<u16>(bits));
  case 32: return std::bit_cast<float>(static_cast<u32>(bits));
  default: return std::bit_cast<double>(bits);
  }
}

u64 realToBits(double value, unsigned width) {
  switch (width) {
  case 16: return roundToHalf(value);
  case 32: return std::bit_cast<u32>(static_cast<float>(value));
  default: return std::bit_cast<u64>(value);
  }
}

u64 realToInteger(double value, unsigned width, bool isSigned) {
  const unsigned valueBits = width - (isSigned ? 1 : 0);
  const double limit = std::ldexp(1.0, static_cast<int>(valueBits));
  if (std::isnan(value) || (!isSigned && value <= 0))
    return 0;
  if (value >= limit)
    return lowBits(valueBits);
  if (value <= -limit)
    return ~lowBits(valueBits);
  return isSigned ? static_cast<u64>(static_cast<i64>(value)) : static_cast<u64>(value);
}

double integerToReal(u64 bits, bool isSigned, unsigned width) {
  const auto value = static_cast<i64>(bits);
  // Going through a double would round a 64-bit integer twice.
  if (width == 32)
    return isSigned ? static_cast<float>(value) : static_cast<float>(bits);
  return roundToWidth(isSigned ? static_cast<double>(value) : static_cast<double>(bits), width);
}

double smallerReal(double a, double b) { return a == b ? (std::signbit(a) ? a : b) : std::fmin(a, b); }
double largerReal(double a, double b) { return a == b ? (std::signbit(a) ? b : a) : std::fmax(a, b); }

} // namespace dxilc
