#include "base/elementary.h"

#include "base/integers.h"
#include "base/wide_real.h"

#include <algorithm>
#include <array>
#include <numbers>

// Zeros, infinities and arguments out of a function's domain go to <cmath>, since the C standard fixes those results.

namespace dxilc::elementary {
namespace {

constexpr WideReal halfPi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
constexpr WideReal ln2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr WideReal ln10{0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};

/// Below this, the odd functions with a slope of 1 round to their argument.
constexpr double tiny = 0x1p-28;
/// Beyond this, e or 2 to the power overflows or vanishes.
constexpr double hugeExponent = 2000;

constexpr int termCount = 22;
using Coefficients = std::array<WideReal, termCount>;

constexpr Coefficients inverseFactorials = [] {
  Coefficients table{1};
  for (int n = 1; n < termCount; ++n)
    table[n] = table[n - 1] / n;
  return table;
}();

constexpr Coefficients inverseOddNumbers = [] {
  Coefficients table;
  for (int n = 0; n < termCount; ++n)
    table[n] = WideReal(1) / (2 * n + 1);
  return table;
}();

/// The polynomial in `x` that has every `step`th coefficient, from the `first`.
WideReal series(WideReal x, const Coefficients& coefficients, int first = 0, int step = 1) {
  WideReal sum;
  for (int n = termCount - step + first; n >= 0; n -= step)
    sum = sum * x + coefficients[n];
  return sum;
}

/// factor * 2^exponent, which may be out of a double's range.
struct Scaled {
  WideReal factor;
  int exponent;

  double rounded() const { return std::ldexp(factor.high, exponent); }
};

Scaled exponential(WideReal x) {
  const double doublings = std::nearbyint(x.high / ln2.high);
  return {series(x - ln2 * doublings, inverseFactorials), static_cast<int>(doublings)};
}

WideReal logarithm(double x) {
  int exponent = 0;
  double nearOne = std::frexp(x, &exponent);
  if (nearOne < std::numbers::sqrt2 / 2) {
    nearOne *= 2;
    --exponent;
  }
  const WideReal ratio = (nearOne - 1) / WideReal::exactSum(nearOne, 1);
  return ln2 * exponent + ratio * series(ratio * ratio, inverseOddNumbers) * 2;
}

bool hasLogarithm(double x) { return x > 0 && std::isfinite(x); }

/// (e^x + sign * e^-x) / 2, for an x that is not negative.
Scaled hyperbolic(double x, double sign) {
  const auto [rising, exponent] = exponential(std::min(x, hugeExponent));
  return {rising + (sign / rising).timesPowerOfTwo(-2 * exponent), exponent - 1};
}

/// An angle as whole quarter turns, and at most an eighth of a turn besides.
struct ReducedAngle {
  int quarters = 0;
  WideReal rest;

  WideReal sine() const {
    const int isOdd = quarters & 1;
    const WideReal value = series(-(rest * rest), inverseFactorials, 1 - isOdd, 2) * (isOdd ? 1 : rest);
    return quarters & 2 ? -value : value;
  }
  WideReal cosine() const { return ReducedAngle{quarters + 1, rest}.sine(); }
};

/// Multiplies by 2/pi in parts whose products are exact, and drops the whole turns of each, so no angle is too large.
ReducedAngle reduceAngle(double angle) {
  constexpr int digitBits = 24, digitsUsed = 10;
  static constexpr u32 digitsOfTwoOverPi[] = {
      0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C, 0x439041, 0xFE5163, 0xABDEBB,
      0xC561B7, 0x246E3A, 0x424DD2, 0xE00649, 0x2EEA09, 0xD1921C, 0xFE1DEB, 0x1CB129, 0xA73EE8, 0x8235F5,
      0x2EBB44, 0x84E99C, 0x7026B4, 0x5F7E41, 0x3991D6, 0x398353, 0x39F49C, 0x845F8B, 0xBDF928, 0x3B1FF8,
      0x97FFDE, 0x05980F, 0xEF2F11, 0x8B5A0A, 0x6D1F6D, 0x367ECF, 0x27CB09, 0xB74F46, 0x3F669E, 0x5FEA2D,
      0x7527BA, 0xC7EBE5, 0xF17B3D, 0x0739F7, 0x8A5292, 0xEA6BFB, 0x5FB11F, 0x8D5D08, 0x560330, 0x46FC7B};
  if (std::fabs(angle) <= halfPi.high / 2)
    return {0, angle};

  int exponent = 0;
  const double fraction = std::frexp(angle, &exponent), upper = WideReal::upperHalf(fraction);
  // The digits before this one give only multiples of four, whatever the 53 bits of the fraction are.
  const int first = std::max(exponent - 53 - 2, 0) / digitBits;
  double quarters = 0;
  WideReal rest;
  for (int digit = first; digit < first + digitsUsed; ++digit)
    for (const double part : {upper, fraction - upper}) {
      const double term = std::ldexp(part * digitsOfTwoOverPi[digit], exponent - digitBits * (digit + 1));
      rest = rest + (term - 4 * std::nearbyint(term / 4));
      const double whole = std::nearbyint(rest.high);
      quarters += whole;
      rest = rest - whole;
    }
  return {static_cast<int>(quarters), rest * halfPi};
}

/// For a slope from 0 to 1. Halving the angle twice makes the series short.
WideReal angleOfSlope(WideReal slope) {
  for (int halving = 0; halving < 2; ++halving)
    slope = slope / (1 + (1 + slope * slope).squareRoot());
  return slope * series(-(slope * slope), inverseOddNumbers) * 4;
}

/// For a point that is not below the x axis, and has a coordinate near 1.
double angleOfPoint(WideReal y, WideReal x) {
  const WideReal across = x.high < 0 ? -x : x;
  const WideReal acute = y.high <= across.high ? angleOfSlope(y / across) : halfPi - angleOfSlope(across / y);
  return (x.high < 0 ? halfPi * 2 - acute : acute).high;
}

WideReal otherSideOfUnitTriangle(double side) { return (1 - WideReal::exactProduct(side, side)).squareRoot(); }

} // namespace

double exp(double x) { return std::fabs(x) < hugeExponent ? exponential(x).rounded() : std::exp(x); }

double exp2(double x) { return std::fabs(x) < hugeExponent ? exponential(ln2 * x).rounded() : std::exp2(x); }

double log(double x) { return hasLogarithm(x) ? logarithm(x).high : std::log(x); }

double log2(double x) { return hasLogarithm(x) ? (logarithm(x) / ln2).high : std::log2(x); }

double log10(double x) { return hasLogarithm(x) ? (logarithm(x) / ln10).high : std::log10(x); }

double pow(double x, double y) {
  const double size = std::fabs(x);
  if (!hasLogarithm(size) || size == 1 || !std::isfinite(y) || (x < 0 && y != std::trunc(y)))
    return std::pow(x, y);
  const WideReal logOfSize = logarithm(size);
  const double roughly = logOfSize.high * y;
  const double power = std::fabs(roughly) < hugeExponent ? exponential(logOfSize * y).rounded() : exp(roughly);
  return x < 0 && std::fmod(y, 2) != 0 ? -power : power;
}

double sinh(double x) { return std::fabs(x) > tiny ? std::copysign(hyperbolic(std::fabs(x), -1).rounded(), x) : x; }

double cosh(double x) { return std::isnan(x) ? x : hyperbolic(std::fabs(x), 1).rounded(); }

double tanh(double x) {
  const double size = std::fabs(x);
  return size > tiny ? std::copysign((hyperbolic(size, -1).factor / hyperbolic(size, 1).factor).high, x) : x;
}

double sin(double x) { return std::isfinite(x) && x != 0 ? reduceAngle(x).sine().high : std::sin(x); }

double cos(double x) { return std::isfinite(x) ? reduceAngle(x).cosine().high : std::cos(x); }

double tan(double x) {
  if (!std::isfinite(x) || x == 0)
    return std::tan(x);
  const ReducedAngle angle = reduceAngle(x);
  return (angle.sine() / angle.cosine()).high;
}

double asin(double x) {
  const double size = std::fabs(x);
  if (size > 1)
    return std::asin(x);
  return size > tiny ? std::copysign(angleOfPoint(size, otherSideOfUnitTriangle(x)), x) : x;
}

double acos(double x) { return std::fabs(x) <= 1 ? angleOfPoint(otherSideOfUnitTriangle(x), x) : std::acos(x); }

double atan(double x) { return atan2(x, 1); }

double atan2(double y, double x) {
  if (!hasLogarithm(std::fabs(y)) || !hasLogarithm(std::fabs(x)))
    return std::atan2(y, x);
  if (std::fabs(y) / tiny / tiny < x)
    return y / x;
  const int scale = -std::max(std::ilogb(y), std::ilogb(x));
  return std::copysign(angleOfPoint(std::ldexp(std::fabs(y), scale), std::ldexp(x, scale)), y);
}

} // namespace dxilc::elementary
