#include "base/half.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace dxilc {
namespace {

constexpr u32 halfInfinity = 0x7C00;

template <class Round> u16 encodeHalf(double value, u32 overflow, Round round) {
  const u32 sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isnan(value))
    return sign | halfInfinity | 0x200 | ((std::bit_cast<u64>(value) >> 42) & 0x3FF);
  if (std::isinf(value))
    return sign | halfInfinity;
  // A significand that rounds up to 2048 carries into the exponent, which is the right result.
  const int exponent = value == 0 ? -14 : std::max(std::ilogb(value), -14);
  const auto significand = static_cast<u32>(round(std::ldexp(std::fabs(value), 10 - exponent)));
  return sign | std::min((static_cast<u32>(exponent + 14) << 10) + significand, overflow);
}

} // namespace

float halfToFloat(u16 bits) {
  const u32 sign = (bits & 0x8000U) << 16;
  const u32 magnitude = (bits & 0x7FFFU) << 13;
  if ((bits & halfInfinity) == halfInfinity)
    return std::bit_cast<float>(sign | 0x7F800000 | magnitude);
  return std::bit_cast<float>(sign | magnitude) * 0x1p112F;
}

u16 roundToHalf(double value) {
  return encodeHalf(value, halfInfinity, [](double scaled) { return std::nearbyint(scaled); });
}

u16 truncateToHalf(double value) {
  return encodeHalf(value, halfInfinity - 1, [](double scaled) { return std::trunc(scaled); });
}

} // namespace dxilc
