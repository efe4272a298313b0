#include "run/exec/components.h"

#include "base/conversions.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace dxilc::exec {
namespace {

/// A floating-point format of fewer than 32 bits that HLSL has no type for.
struct SmallFloat {
  int exponentBits;
  int fractionBits;
  /// Otherwise the highest exponent is for numbers too, but for one NaN.
  bool hasInfinity;

  u64 signBit() const { return u64{1} << (exponentBits + fractionBits); }
  int lowestExponent() const { return 2 - (1 << (exponentBits - 1)); }
  u64 largestFinite() const { return signBit() - (hasInfinity ? (u64{1} << fractionBits) + 1 : 2); }

  double decode(u64 bits) const {
    const u64 magnitude = bits & (signBit() - 1);
    const int step = std::max(static_cast<int>(magnitude >> fractionBits) - 1, 0);
    const auto units = static_cast<double>(magnitude - (static_cast<u64>(step) << fractionBits));
    double value = std::ldexp(units, lowestExponent() + step - fractionBits);
    if (magnitude > largestFinite())
      value = hasInfinity && magnitude == largestFinite() + 1 ? INFINITY : NAN;
    return bits & signBit() ? -value : value;
  }

  /// Rounds to the nearest, ties to even.
  u64 encode(double value) const {
    if (std::isnan(value))
      return signBit() - 1;
    const double size = std::min(std::abs(value), 0x1p200);
    const int exponent = size == 0 ? lowestExponent() : std::max(std::ilogb(size), lowestExponent());
    const auto units = static_cast<u64>(std::nearbyint(std::ldexp(size, fractionBits - exponent)));
    const u64 magnitude = (static_cast<u64>(exponent - lowestExponent()) << fractionBits) + units;
    return std::min(magnitude, largestFinite() + hasInfinity) | (std::signbit(value) ? signBit() : 0);
  }
};

std::optional<SmallFloat> smallFloatOf(ComponentType type) {
  switch (type) {
  case ComponentType::F8E4M3: return SmallFloat{4, 3, false};
  case ComponentType::F8E5M2: return SmallFloat{5, 2, true};
  case ComponentType::BFloat16: return SmallFloat{8, 7, true};
  default: return std::nullopt;
  }
}

bool isIntegerComponent(ComponentType type) { return !isFloat(scalarOf(type)) && !smallFloatOf(type); }

u64 saturatedInteger(ComponentType type, const Quantity& quantity) {
  const u32 width = bitsOfComponent(type);
  if (quantity.isReal)
    return realToInteger(std::nearbyint(quantity.real), width, !isUnsigned(type));
  const __int128 highest = lowBits(width - !isUnsigned(type));
  return static_cast<u64>(std::clamp<__int128>(quantity.integer, isUnsigned(type) ? 0 : -highest - 1, highest));
}

template <class Operation> Quantity combine(const Quantity& a, const Quantity& b, Operation operation) {
  const bool undefined = a.undefined || b.undefined;
  if (a.isReal || b.isReal)
    return {.real = operation(a.asReal(), b.asReal()), .isReal = true, .undefined = undefined};
  using Wrapping = unsigned __int128;
  const Wrapping bits = operation(static_cast<Wrapping>(a.integer), static_cast<Wrapping>(b.integer));
  return {.integer = static_cast<__int128>(bits), .undefined = undefined};
}

} // namespace

Quantity quantityOf(Element element, ComponentType type) {
  Quantity quantity{.isReal = !isIntegerComponent(type), .undefined = element.undefined};
  if (const std::optional<SmallFloat> format = smallFloatOf(type))
    quantity.real = format->decode(element.bits);
  else if (quantity.isReal)
    quantity.real = toReal(element.bits, scalarOf(type));
  else if (isUnsigned(type))
    quantity.integer = element.bits;
  else
    quantity.integer = signExtend(element.bits, bitsOfComponent(type));
  return quantity;
}

Element convertTo(ComponentType type, const Quantity& quantity) {
  if (const std::optional<SmallFloat> format = smallFloatOf(type))
    return {format->encode(quantity.asReal()), quantity.undefined};
  if (isIntegerComponent(type))
    return {saturatedInteger(type, quantity) & lowBits(bitsOfComponent(type)), quantity.undefined};
  // By way of a double, a long integer would be rounded twice.
  const bool roundsOnce = type == ComponentType::F32 && !quantity.isReal;
  return {fromReal(roundsOnce ? static_cast<float>(quantity.integer) : quantity.asReal(), scalarOf(type)),
          quantity.undefined};
}

Quantity operator+(const Quantity& a, const Quantity& b) {
  return combine(a, b, [](auto x, auto y) { return x + y; });
}

Quantity operator*(const Quantity& a, const Quantity& b) {
  return combine(a, b, [](auto x, auto y) { return x * y; });
}

Element finishSum(ComponentType type, const Quantity& sum) {
  if (sum.isReal || !isIntegerComponent(type))
    return convertTo(type, sum);
  return {static_cast<u64>(sum.integer) & lowBits(bitsOfComponent(type)), sum.undefined};
}

bool isUnsigned(ComponentType type) {
  using enum ComponentType;
  return type == U8 || type == U16 || type == U32 || type == U64;
}

ComponentType componentOf(Scalar scalar, bool isUnsigned) {
  using enum ComponentType;
  switch (scalar) {
  case Scalar::F16: return F16;
  case Scalar::F32: return F32;
  case Scalar::F64: return F64;
  case Scalar::I16: return isUnsigned ? U16 : I16;
  case Scalar::I64: return isUnsigned ? U64 : I64;
  default: return isUnsigned ? U32 : I32;
  }
}

Scalar scalarOf(ComponentType type) {
  const u32 width = bitsOfComponent(type);
  if (type >= ComponentType::F16 && type <= ComponentType::F64)
    return floatOfSize(width / 8);
  return width == 8 ? Scalar::I8 : width == 16 ? Scalar::I16 : width == 32 ? Scalar::I32 : Scalar::I64;
}

} // namespace dxilc::exec
