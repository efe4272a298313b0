#include "hlsl/sema/builtins/builtins.h"

#include "base/conversions.h"
#include "base/elementary.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace dxilc::sema {
namespace {

using LiteralOperands = std::array<Number, 3>;

std::optional<u64> foldIntegerBuiltin(Builtin builtin, const LiteralOperands& operands) {
  const i64 a = operands[0].integer(), b = operands[1].integer(), c = operands[2].integer();
  switch (builtin) {
  case Builtin::Abs: return a < 0 ? 0 - operands[0].bits : operands[0].bits;
  case Builtin::Clamp: return std::min(std::max(a, b), c);
  case Builtin::Mad: return operands[0].bits * operands[1].bits + operands[2].bits;
  case Builtin::Max: return std::max(a, b);
  case Builtin::Min: return std::min(a, b);
  default: return std::nullopt;
  }
}

/// Unlike the C library's, it takes no notice of the sign of a zero, and the origin lies straight up.
double angleAtRunTime(double y, double x) { return elementary::atan2(y != 0 ? y : x == 0 ? 1 : 0, x); }

/// It goes by the rounded quotient, so that `fmod(1, 0.1)` is 0, and not nearly 0.1.
double remainderAtRunTime(double x, double y) {
  const double quotient = x / y;
  return (quotient - std::trunc(quotient)) * y;
}

std::optional<double> foldRealBuiltin(Builtin builtin, const LiteralOperands& operands) {
  const double a = operands[0].real(), b = operands[1].real(), c = operands[2].real();
  switch (builtin) {
  case Builtin::Abs: return std::fabs(a);
  case Builtin::Acos: return elementary::acos(a);
  case Builtin::Asin: return elementary::asin(a);
  case Builtin::Atan: return elementary::atan(a);
  case Builtin::Atan2: return angleAtRunTime(a, b);
  case Builtin::Ceil: return std::ceil(a);
  case Builtin::Clamp: return smallerReal(largerReal(a, b), c);
  case Builtin::Cos: return elementary::cos(a);
  case Builtin::Cosh: return elementary::cosh(a);
  case Builtin::Degrees: return a * (180 / std::numbers::pi);
  case Builtin::Exp: return elementary::exp(a);
  case Builtin::Exp2: return elementary::exp2(a);
  case Builtin::Floor: return std::floor(a);
  case Builtin::Fmod: return remainderAtRunTime(a, b);
  case Builtin::Frac: return a - std::floor(a);
  case Builtin::Ldexp: return a * elementary::exp2(b);
  case Builtin::Lerp: return a + c * (b - a);
  case Builtin::Log: return elementary::log(a);
  case Builtin::Log10: return elementary::log10(a);
  case Builtin::Log2: return elementary::log2(a);
  case Builtin::Mad: return a * b + c;
  case Builtin::Max: return largerReal(a, b);
  case Builtin::Min: return smallerReal(a, b);
  case Builtin::Pow: return elementary::pow(a == 0 ? 0 : a, b);
  case Builtin::Radians: return a * (std::numbers::pi / 180);
  case Builtin::Rcp: return 1 / a;
  case Builtin::Round: return std::nearbyint(a);
  case Builtin::Rsqrt: return 1 / std::sqrt(a);
  case Builtin::Saturate: return smallerReal(largerReal(a, 0.0), 1.0);
  case Builtin::Sin: return elementary::sin(a);
  case Builtin::Sinh: return elementary::sinh(a);
  case Builtin::Sqrt: return std::sqrt(a);
  case Builtin::Step: return b < a ? 0.0 : 1.0;
  case Builtin::Tan: return elementary::tan(a);
  case Builtin::Tanh: return elementary::tanh(a);
  case Builtin::Trunc: return std::trunc(a);
  default: return std::nullopt;
  }
}

} // namespace

std::optional<Number> foldLiteralBuiltin(Builtin builtin, Scalar scalar, std::span<const Number> arguments) {
  LiteralOperands operands{};
  std::copy_n(arguments.begin(), std::min(arguments.size(), operands.size()), operands.begin());
  if (isFloat(scalar)) {
    const std::optional<double> result = foldRealBuiltin(builtin, operands);
    return result ? std::optional(Number::ofResult(*result)) : std::nullopt;
  }
  const std::optional<u64> result = foldIntegerBuiltin(builtin, operands);
  return result ? std::optional(Number{*result}) : std::nullopt;
}

} // namespace dxilc::sema
