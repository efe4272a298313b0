#pragma once

// Arithmetic with about 104 bits, made only of operations that IEEE 754 rounds the same on every host.

#include <cmath>

namespace dxilc {

/// The sum of two doubles, of which `high` is the nearest to it. Factors must be below 2^996.
struct WideReal {
  double high = 0, low = 0;

  constexpr WideReal(double nearest = 0, double rest = 0) : high(nearest), low(rest) {}

  static constexpr WideReal exactSum(double a, double b) {
    const double sum = a + b, partOfB = sum - a;
    return {sum, (a - (sum - partOfB)) + (b - partOfB)};
  }

  /// The leading 26 bits, so that the product of two such parts, or of what they leave, is exact.
  static constexpr double upperHalf(double value) {
    const double spread = value * (0x1p27 + 1);
    return spread - (spread - value);
  }

  static constexpr WideReal exactProduct(double a, double b) {
    const double product = a * b, upperA = upperHalf(a), upperB = upperHalf(b);
    const double lowerA = a - upperA, lowerB = b - upperB;
    return {product, (upperA * upperB - product) + upperA * lowerB + lowerA * upperB + lowerA * lowerB};
  }

  constexpr WideReal operator-() const { return {-high, -low}; }

  friend constexpr WideReal operator+(WideReal a, WideReal b) {
    const WideReal highs = exactSum(a.high, b.high), lows = exactSum(a.low, b.low);
    const WideReal most = exactSum(highs.high, highs.low + lows.high);
    return exactSum(most.high, most.low + lows.low);
  }

  friend constexpr WideReal operator-(WideReal a, WideReal b) { return a + -b; }

  friend constexpr WideReal operator*(WideReal a, WideReal b) {
    const WideReal highs = exactProduct(a.high, b.high);
    return exactSum(highs.high, highs.low + (a.high * b.low + a.low * b.high));
  }

  friend constexpr WideReal operator/(WideReal a, WideReal b) {
    const double quotient = a.high / b.high;
    return exactSum(quotient, (a - b * quotient).high / b.high);
  }

  WideReal timesPowerOfTwo(int exponent) const { return {std::ldexp(high, exponent), std::ldexp(low, exponent)}; }

  WideReal squareRoot() const {
    const double root = std::sqrt(high);
    return root == 0 ? root : exactSum(root, (*this - exactProduct(root, root)).high / (2 * root));
  }
};

} // namespace dxilc
