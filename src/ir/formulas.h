#pragma once

// HLSL's built-ins that DXIL has no operation for, for every front end. The expansions are DXC's, step for step, so
// that results agree to the last bit. C++ leaves the order of operands open, so no expression appends two steps that
// do not depend on each other.

#include "base/small_vector.h"
#include "ir/op.h"
#include "ir/type.h"
#include "ir/value.h"

#include <concepts>
#include <numbers>

namespace dxilc::ir::formulas {

/// A front end's own wrapper of a value. Operating on it appends instructions.
template <class T>
concept Term = requires(T x, T y, Op op, Values operands) {
  { x.value() } -> std::same_as<Value>;
  { x.type() } -> std::same_as<Type>;
  { x.with(1.0) } -> std::same_as<T>;
  { x.apply(op, x) } -> std::same_as<T>;
  { x.applyTo(op, operands) } -> std::same_as<T>;
  { (x + y) * (x - y) / y } -> std::same_as<T>;
  { multiplyAdd(x, x, x) } -> std::same_as<T>;
  { choose((x < y) & (x >= y) & equal(x, 0.0), x, x) } -> std::same_as<T>;
};

template <Term T> T toDegrees(T x) { return x * x.with(180 / std::numbers::pi); }
template <Term T> T toRadians(T x) { return x * x.with(std::numbers::pi / 180); }
template <Term T> T exponential(T x) { return (x * x.with(std::numbers::log2e)).apply(Op::Exp); }
template <Term T> T naturalLog(T x) { return x.apply(Op::Log) * x.with(std::numbers::ln2); }
template <Term T> T decimalLog(T x) { return x.apply(Op::Log) * x.with(std::numbers::ln2 / std::numbers::ln10); }
template <Term T> T power(T x, T y) { return (x.apply(Op::Log) * y).apply(Op::Exp); }
template <Term T> T interpolate(T from, T to, T weight) { return from + weight * (to - from); }
template <Term T> T step(T edge, T x) { return choose(x < edge, x.with(0.0), x.with(1.0)); }
template <Term T> T clamped(T x, T low, T high) { return smallest(largest(x, low), high); }

/// x to the power of a small whole number, by squaring.
template <Term T> T wholePower(T x, u32 exponent) {
  if (exponent <= 1)
    return exponent == 0 ? x.with(1.0) : x;
  const T even = wholePower(x * x, exponent / 2);
  return exponent % 2 != 0 ? x * even : even;
}

/// atan2.
template <Term T> T angleOf(T y, T x) {
  using std::numbers::pi;
  const T zero = x.with(0.0), slope = (y / x).apply(Op::Atan);
  const T plusHalfTurn = slope + x.with(pi), minusHalfTurn = slope - x.with(pi);
  const auto left = x < zero, vertical = equal(x, 0.0), above = y >= zero, below = y < zero;
  T angle = choose(left & above, plusHalfTurn, slope);
  angle = choose(left & below, minusHalfTurn, angle);
  angle = choose(vertical & below, x.with(-pi / 2), angle);
  return choose(vertical & above, x.with(pi / 2), angle);
}

// In the rest, a vector is anything that has a size and gives a Term for an index.

/// The sum of `left(i) * right(i)`, as a chain of multiply-adds.
template <class Left, class Right> auto sumOfProducts(u32 count, Left&& left, Right&& right) {
  auto sum = left(0) * right(0);
  for (u32 i = 1; i < count; ++i)
    sum = multiplyAdd(left(i), right(i), sum);
  return sum;
}

template <class Vector> auto dot(const Vector& a, const Vector& b) {
  const Type type = a[0].type();
  const u32 size = a.size();
  if (!type.isFloat() || type == Scalar::F64 || size == 1 || size > 4)
    return sumOfProducts(
        size, [&](u32 i) { return a[i]; }, [&](u32 i) { return b[i]; });
  SmallVector<Value, 8> operands;
  for (u32 i = 0; i < 2 * size; ++i)
    operands.push_back((i < size ? a[i] : b[i - size]).value());
  return a[0].applyTo(size == 2 ? Op::Dot2 : size == 3 ? Op::Dot3 : Op::Dot4, asSpan(operands));
}

/// One component of a cross product.
template <class Vector> auto cross(const Vector& a, const Vector& b, u32 component) {
  const u32 next = (component + 1) % 3, last = (component + 2) % 3;
  const auto forwards = a[next] * b[last];
  return forwards - a[last] * b[next];
}

} // namespace dxilc::ir::formulas
