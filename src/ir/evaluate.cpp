#include "ir/evaluate.h"

#include "base/conversions.h"
#include "base/elementary.h"
#include "base/half.h"
#include "ir/constants.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace dxilc::ir {
namespace {

using Operands = std::span<const Constant>;

i64 signedOf(const Constant& constant) { return signExtend(constant.bits, constant.type.width()); }
double floatOf(const Constant& constant) { return decodeFloat(constant.type, constant.bits); }

bool compares(Predicate predicate, const Constant& a, const Constant& b) {
  switch (predicate) {
  case Predicate::Eq: return a.bits == b.bits;
  case Predicate::Ne: return a.bits != b.bits;
  case Predicate::UGt: return a.bits > b.bits;
  case Predicate::UGe: return a.bits >= b.bits;
  case Predicate::ULt: return a.bits < b.bits;
  case Predicate::ULe: return a.bits <= b.bits;
  case Predicate::SGt: return signedOf(a) > signedOf(b);
  case Predicate::SGe: return signedOf(a) >= signedOf(b);
  case Predicate::SLt: return signedOf(a) < signedOf(b);
  case Predicate::SLe: return signedOf(a) <= signedOf(b);
  default: break;
  }
  const double x = floatOf(a), y = floatOf(b);
  const unsigned outcome = x == y ? 1 : x > y ? 2 : x < y ? 4 : 8;
  return (static_cast<unsigned>(predicate) & outcome) != 0;
}

u64 reverseBits(u64 bits, unsigned width) {
  u64 reversed = 0;
  for (unsigned bit = 0; bit < width; ++bit)
    reversed = reversed << 1 | ((bits >> bit) & 1);
  return reversed;
}

u64 zerosAboveFirstBit(u64 bits, unsigned width) { return bits == 0 ? ~u64{0} : width - std::bit_width(bits); }

std::optional<u64> evaluateToBits(Op op, Type type, u32 immediate, Operands operands) {
  const Constant& a = operands.front();
  const Constant& b = operands[std::min<size_t>(1, operands.size() - 1)];
  const unsigned width = a.type.width();
  constexpr u64 allOnes = ~u64{0};
  switch (op) {
  case Op::Add: return a.bits + b.bits;
  case Op::Sub: return a.bits - b.bits;
  case Op::Mul: return a.bits * b.bits;
  case Op::DivU: return b.bits == 0 ? allOnes : a.bits / b.bits;
  case Op::RemU: return b.bits == 0 ? allOnes : a.bits % b.bits;
  case Op::DivS: return b.bits == 0 ? allOnes : signedOf(b) == -1 ? 0 - a.bits : signedOf(a) / signedOf(b);
  case Op::RemS: return b.bits == 0 ? allOnes : signedOf(b) == -1 ? 0 : signedOf(a) % signedOf(b);
  case Op::Shl: return a.bits << (b.bits % width);
  case Op::ShrU: return a.bits >> (b.bits % width);
  case Op::ShrS: return signedOf(a) >> (b.bits % width);
  case Op::And: return a.bits & b.bits;
  case Op::Or: return a.bits | b.bits;
  case Op::Xor: return a.bits ^ b.bits;
  case Op::Compare: return compares(static_cast<Predicate>(immediate), a, b);
  case Op::Trunc:
  case Op::ZExt:
  case Op::Bitcast:
  case Op::NonUniform: return a.bits;
  case Op::SExt: return signedOf(a);
  case Op::FloatToU: return realToInteger(floatOf(a), type.width(), false);
  case Op::FloatToS: return realToInteger(floatOf(a), type.width(), true);
  case Op::UToFloat: return encodeFloat(type, integerToReal(a.bits, false, type.width()));
  case Op::SToFloat: return encodeFloat(type, integerToReal(signedOf(a), true, type.width()));
  case Op::Select: return a.bits != 0 ? b.bits : operands[2].bits;
  case Op::FAbs: return a.bits & lowBits(width - 1);
  case Op::IsNaN: return std::isnan(floatOf(a));
  case Op::IsInf: return std::isinf(floatOf(a));
  case Op::IsFinite: return std::isfinite(floatOf(a));
  case Op::IsNormal: return isNormal(a);
  case Op::Bfrev: return reverseBits(a.bits, width);
  case Op::Countbits: return std::popcount(a.bits);
  case Op::FirstbitLo: return a.bits == 0 ? allOnes : std::countr_zero(a.bits);
  case Op::FirstbitHi: return zerosAboveFirstBit(a.bits, width);
  case Op::FirstbitSHi: return zerosAboveFirstBit(signedOf(a) < 0 ? ~a.bits & lowBits(width) : a.bits, width);
  case Op::IMax: return std::max(signedOf(a), signedOf(b));
  case Op::IMin: return std::min(signedOf(a), signedOf(b));
  case Op::UMax: return std::max(a.bits, b.bits);
  case Op::UMin: return std::min(a.bits, b.bits);
  case Op::IClamp: return std::min(std::max(signedOf(a), signedOf(b)), signedOf(operands[2]));
  case Op::UClamp: return std::min(std::max(a.bits, b.bits), operands[2].bits);
  case Op::ISign: return (signedOf(a) > 0) - (signedOf(a) < 0);
  case Op::IAbs: return signedOf(a) < 0 ? 0 - a.bits : a.bits;
  case Op::HighestBitU: return std::bit_width(a.bits) - u64{1};
  case Op::HighestBitS: return std::bit_width(signedOf(a) < 0 ? ~a.bits & lowBits(width) : a.bits) - u64{1};
  case Op::IMad:
  case Op::UMad: return a.bits * b.bits + operands[2].bits;
  case Op::MakeDouble: return a.bits | b.bits << 32;
  case Op::LegacyF32ToF16: return truncateToHalf(floatOf(a));
  case Op::LegacyF16ToF32: return encodeFloat(type, halfToFloat(static_cast<u16>(a.bits)));
  default: return std::nullopt;
  }
}

/// A double has more than twice the precision of a float, so rounding its sums, products and quotients again is exact.
std::optional<double> evaluateToFloat(Op op, Type type, Operands operands) {
  const double x = floatOf(operands.front());
  const double y = floatOf(operands[std::min<size_t>(1, operands.size() - 1)]);
  const auto rounded = [&](double value) { return roundToWidth(value, type.width()); };
  switch (op) {
  case Op::FAdd: return x + y;
  case Op::FSub: return x - y;
  case Op::FMul: return x * y;
  case Op::FDiv: return x / y;
  case Op::FRem: return std::fmod(x, y);
  case Op::FTrunc:
  case Op::FExt: return x;
  case Op::Saturate: return x > 0 ? std::min(x, 1.0) : 0.0;
  case Op::Cos: return elementary::cos(x);
  case Op::Sin: return elementary::sin(x);
  case Op::Tan: return elementary::tan(x);
  case Op::Acos: return elementary::acos(x);
  case Op::Asin: return elementary::asin(x);
  case Op::Atan: return elementary::atan(x);
  case Op::Hcos: return elementary::cosh(x);
  case Op::Hsin: return elementary::sinh(x);
  case Op::Htan: return elementary::tanh(x);
  case Op::Exp: return elementary::exp2(x);
  case Op::Log: return elementary::log2(x);
  case Op::Frc: return x - std::floor(x);
  case Op::Sqrt: return std::sqrt(x);
  case Op::Rsqrt: return 1 / std::sqrt(x);
  case Op::Round_ne: return std::nearbyint(x);
  case Op::Round_ni: return std::floor(x);
  case Op::Round_pi: return std::ceil(x);
  case Op::Round_z: return std::trunc(x);
  case Op::FMax: return largerReal(x, y);
  case Op::FMin: return smallerReal(x, y);
  case Op::Pow: return elementary::pow(x, y);
  case Op::NaturalExp: return elementary::exp(x);
  case Op::NaturalLog: return elementary::log(x);
  case Op::Atan2: return elementary::atan2(x, y);
  case Op::Lerp: return x + rounded(floatOf(operands[2]) * rounded(y - x));
  case Op::Step: return y < x ? 0.0 : 1.0;
  case Op::SmoothStep: {
    const double t = smallerReal(largerReal((floatOf(operands[2]) - x) / (y - x), 0.0), 1.0);
    return t * t * (3 - 2 * t);
  }
  case Op::FClamp: return smallerReal(largerReal(x, y), floatOf(operands[2]));
  case Op::FSign: return (x > 0) - (x < 0);
  case Op::FMad: return rounded(x * y) + floatOf(operands[2]);
  case Op::Fma: return std::fma(x, y, floatOf(operands[2]));
  case Op::Dot2:
  case Op::Dot3:
  case Op::Dot4: {
    const size_t length = operands.size() / 2;
    double sum = 0;
    for (size_t lane = 0; lane < length; ++lane)
      sum = rounded(sum + rounded(floatOf(operands[lane]) * floatOf(operands[length + lane])));
    return sum;
  }
  default: return std::nullopt;
  }
}

} // namespace

bool isNormal(const Constant& constant) {
  const int lowestExponent = constant.type == Scalar::F16 ? -14 : constant.type == Scalar::F32 ? -126 : -1022;
  return std::isfinite(floatOf(constant)) && std::fabs(floatOf(constant)) >= std::ldexp(1.0, lowestExponent);
}

std::optional<u64> evaluate(Op op, Type type, u32 immediate, Operands operands) {
  if (operands.empty() || type.width() == 0 || type.lanes() != 0)
    return std::nullopt;
  if (const std::optional<u64> bits = evaluateToBits(op, type, immediate, operands))
    return *bits & lowBits(type.width());
  const std::optional<double> number = type.isFloat() ? evaluateToFloat(op, type, operands) : std::nullopt;
  if (!number)
    return std::nullopt;
  // The sign of a NaN that arithmetic makes depends on the host.
  return encodeFloat(type, std::isnan(*number) && !isCast(op) ? std::nan("") : *number);
}

} // namespace dxilc::ir
