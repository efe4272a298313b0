#pragma once

#include <cstddef>
#include <cstdint>

namespace dxilc {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

template <class T> constexpr T alignUp(T value, T alignment) { return (value + alignment - 1) / alignment * alignment; }

/// A mask of the lowest `width` bits, for a width from 0 to 64.
constexpr u64 lowBits(unsigned width) { return width >= 64 ? ~u64{0} : (u64{1} << width) - 1; }

/// Reads the lowest `width` bits as a two's complement number.
constexpr i64 signExtend(u64 bits, unsigned width) { return static_cast<i64>(bits << (64 - width)) >> (64 - width); }

} // namespace dxilc
