#pragma once

#include "base/half.h"
#include "base/integers.h"

#include <bit>
#include <cstring>

namespace dxilc::exec {

/// The type of one lane of one register. Its bits are held zero-extended in a u64.
enum class Scalar : u8 { Bool, I8, I16, I32, I64, F16, F32, F64 };

constexpr bool isFloat(Scalar type) { return type >= Scalar::F16; }

constexpr u32 widthOf(Scalar type) {
  constexpr u8 widths[] = {1, 8, 16, 32, 64, 16, 32, 64};
  return widths[static_cast<u8>(type)];
}

constexpr u32 sizeOf(Scalar type) { return (widthOf(type) + 7) / 8; }

constexpr Scalar floatOfSize(u32 size) { return size == 2 ? Scalar::F16 : size == 4 ? Scalar::F32 : Scalar::F64; }

inline float asFloat(u64 bits) { return std::bit_cast<float>(static_cast<u32>(bits)); }
inline u64 bitsOfFloat(double value) { return std::bit_cast<u32>(static_cast<float>(value)); }

/// A double holds every float type exactly. It is also wide enough that rounding the result of +, -, *, / or sqrt a
/// second time, to float or half, gives the correctly rounded result.
inline double toReal(u64 bits, Scalar type) {
  if (type == Scalar::F32)
    return asFloat(bits);
  return type == Scalar::F64 ? std::bit_cast<double>(bits) : halfToFloat(static_cast<u16>(bits));
}

inline u64 fromReal(double value, Scalar type) {
  if (type == Scalar::F32)
    return bitsOfFloat(value);
  return type == Scalar::F64 ? std::bit_cast<u64>(value) : roundToHalf(value);
}

/// A reproducible source of random bits: SplitMix64's output function, applied to two keys.
constexpr u64 mixBits(u64 first, u64 second) {
  u64 bits = std::rotl(first, 23) * 0xD1342543DE82EF95 + (second + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

static_assert(std::endian::native == std::endian::little);

inline u64 loadBits(const u8* bytes, u32 size) {
  u64 bits = 0;
  if (size == 4) // A constant size makes the common case one instruction.
    std::memcpy(&bits, bytes, 4);
  else
    std::memcpy(&bits, bytes, size);
  return bits;
}

inline void storeBits(u8* bytes, u32 size, u64 bits) {
  if (size == 4)
    std::memcpy(bytes, &bits, 4);
  else
    std::memcpy(bytes, &bits, size);
}

} // namespace dxilc::exec
