#pragma once

#include "ir/function.h"

#include <optional>
#include <span>

namespace dxilc::opt {

/// What is known of an integer, read as unsigned.
struct Bounds {
  /// The bits that may be set.
  u64 possibleBits = ~u64{0};
  u64 lowest = 0;
  u64 highest = ~u64{0};

  static constexpr Bounds any(unsigned width) { return {lowBits(width), 0, lowBits(width)}; }
  static constexpr Bounds exactly(u64 bits) { return {bits, bits, bits}; }
  static Bounds between(u64 lowest, u64 highest, u64 possibleBits = ~u64{0});

  constexpr bool isConstant() const { return lowest == highest; }
  constexpr bool isNonNegative(unsigned width) const { return highest <= lowBits(width - 1); }
};

/// Of a value that is one or the other.
Bounds eitherOf(const Bounds& a, const Bounds& b);

/// Of an operation's result, of `width` bits. `a` and `b` are those of its first and last operands.
Bounds boundsOfResult(ir::Op op, unsigned width, const Bounds& a, const Bounds& b);

/// The outcome of an integer comparison, if the bounds settle it.
std::optional<bool> compareBounds(ir::Predicate predicate, unsigned width, const Bounds& a, const Bounds& b);

/// The bounds of `a`, where `a predicate b` holds.
Bounds narrowed(ir::Predicate predicate, unsigned width, const Bounds& a, const Bounds& b);

} // namespace dxilc::opt
