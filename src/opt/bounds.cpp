#include "opt/bounds.h"

#include <algorithm>
#include <bit>

namespace dxilc::opt {
namespace {

using ir::Op;
using ir::Predicate;

unsigned lowZerosOf(const Bounds& bounds) { return static_cast<unsigned>(std::countr_zero(bounds.possibleBits)); }

/// The ends are in order exactly if the results between them all wrap, or none do.
Bounds spanning(u64 lowest, u64 highest, unsigned width, const Bounds& a, const Bounds& b) {
  const u64 all = lowBits(width), possible = all & ~lowBits(std::min(lowZerosOf(a), lowZerosOf(b)));
  const bool coversAll = a.highest - a.lowest > all - (b.highest - b.lowest);
  return coversAll || (lowest & all) > (highest & all) ? Bounds::between(0, all, possible)
                                                       : Bounds::between(lowest & all, highest & all, possible);
}

Bounds productOf(const Bounds& a, const Bounds& b, unsigned width, u64 possibleBits) {
  u64 highest = 0;
  const bool wraps = __builtin_mul_overflow(a.highest, b.highest, &highest) || highest > lowBits(width);
  return wraps ? Bounds::between(0, lowBits(width), possibleBits)
               : Bounds::between(a.lowest * b.lowest, highest, possibleBits);
}

Bounds boundsOfShift(Op op, unsigned width, const Bounds& a, const Bounds& count) {
  if (count.highest >= width || (op == Op::ShrS && !a.isNonNegative(width)))
    return op == Op::ShrU ? Bounds::between(0, a.highest) : Bounds::any(width);
  if (op == Op::Shl)
    return productOf(a, Bounds::between(u64{1} << count.lowest, u64{1} << count.highest), width,
                     count.isConstant() ? a.possibleBits << count.lowest : ~lowBits(lowZerosOf(a)));
  return Bounds::between(a.lowest >> count.highest, a.highest >> count.lowest,
                         count.isConstant() ? a.possibleBits >> count.lowest : ~u64{0});
}

Bounds maximumOf(const Bounds& a, const Bounds& b) {
  return Bounds::between(std::max(a.lowest, b.lowest), std::max(a.highest, b.highest), a.possibleBits | b.possibleBits);
}

Bounds minimumOf(const Bounds& a, const Bounds& b) {
  return Bounds::between(std::min(a.lowest, b.lowest), std::min(a.highest, b.highest), a.possibleBits | b.possibleBits);
}

/// What is left of a value once its negative part, if any, is taken as zero.
Bounds nonNegativePartOf(const Bounds& a, unsigned width) {
  return a.isNonNegative(width) ? a : Bounds::between(0, lowBits(width - 1));
}

/// Signed order is the unsigned order of the values with their sign bits flipped.
Bounds withSignFlipped(const Bounds& a, unsigned width) {
  const u64 sign = u64{1} << (width - 1);
  return ((a.lowest ^ a.highest) & sign) != 0 ? Bounds::any(width) : Bounds::between(a.lowest ^ sign, a.highest ^ sign);
}

constexpr bool isSigned(Predicate predicate) { return predicate >= Predicate::SGt; }

constexpr Predicate unsignedFormOf(Predicate predicate) {
  return static_cast<Predicate>(static_cast<u32>(predicate) - static_cast<u32>(Predicate::SGt) +
                                static_cast<u32>(Predicate::UGt));
}

bool mustHold(Predicate predicate, const Bounds& a, const Bounds& b) {
  const auto cannotReach = [](const Bounds& x, const Bounds& y) {
    return x.highest < y.lowest || (y.isConstant() && (y.lowest & ~x.possibleBits) != 0);
  };
  switch (predicate) {
  case Predicate::Eq: return a.isConstant() && b.isConstant() && a.lowest == b.lowest;
  case Predicate::Ne: return cannotReach(a, b) || cannotReach(b, a);
  case Predicate::UGt: return a.lowest > b.highest;
  case Predicate::UGe: return a.lowest >= b.highest;
  case Predicate::ULt: return a.highest < b.lowest;
  default: return a.highest <= b.lowest;
  }
}

/// Code that assumes the impossible never runs, so any answer will do there.
Bounds within(const Bounds& a, u64 lowest, u64 highest) {
  lowest = std::max(lowest, a.lowest);
  highest = std::min(highest, a.highest);
  return lowest > highest ? a : Bounds::between(lowest, highest, a.possibleBits);
}

} // namespace

Bounds Bounds::between(u64 lowest, u64 highest, u64 possibleBits) {
  possibleBits &= lowBits(std::bit_width(highest));
  return {possibleBits, lowest, std::max(lowest, std::min(highest, possibleBits))};
}

Bounds eitherOf(const Bounds& a, const Bounds& b) {
  return {a.possibleBits | b.possibleBits, std::min(a.lowest, b.lowest), std::max(a.highest, b.highest)};
}

Bounds boundsOfResult(Op op, unsigned width, const Bounds& a, const Bounds& b) {
  const u64 all = lowBits(width);
  switch (op) {
  case Op::Add: return spanning(a.lowest + b.lowest, a.highest + b.highest, width, a, b);
  case Op::Sub: return spanning(a.lowest - b.highest, a.highest - b.lowest, width, a, b);
  case Op::Mul: return productOf(a, b, width, ~lowBits(lowZerosOf(a) + lowZerosOf(b)));
  case Op::DivU:
    return b.lowest == 0 ? Bounds::any(width) : Bounds::between(a.lowest / b.highest, a.highest / b.lowest);
  case Op::RemU: return b.lowest == 0 ? Bounds::any(width) : Bounds::between(0, std::min(a.highest, b.highest - 1));
  case Op::Shl:
  case Op::ShrU:
  case Op::ShrS: return boundsOfShift(op, width, a, b);
  case Op::And: return Bounds::between(0, std::min(a.highest, b.highest), a.possibleBits & b.possibleBits);
  case Op::Or: return Bounds::between(std::max(a.lowest, b.lowest), all, a.possibleBits | b.possibleBits);
  case Op::Xor: return Bounds::between(0, all, a.possibleBits | b.possibleBits);
  case Op::Trunc: return a.highest <= all ? a : Bounds::between(0, all, a.possibleBits);
  case Op::ZExt: return a;
  case Op::UMax: return maximumOf(a, b);
  case Op::UMin: return minimumOf(a, b);
  case Op::IMax:
    return a.isNonNegative(width) || b.isNonNegative(width)
               ? maximumOf(nonNegativePartOf(a, width), nonNegativePartOf(b, width))
               : Bounds::any(width);
  case Op::IMin: return a.isNonNegative(width) && b.isNonNegative(width) ? minimumOf(a, b) : Bounds::any(width);
  case Op::Countbits: return Bounds::between(0, 64);
  case Op::LegacyF32ToF16: return Bounds::any(16);
  case Op::WaveGetLaneCount: return Bounds::between(1, 128);
  default: return Bounds::any(width);
  }
}

std::optional<bool> compareBounds(Predicate predicate, unsigned width, const Bounds& a, const Bounds& b) {
  if (isSigned(predicate))
    return compareBounds(unsignedFormOf(predicate), width, withSignFlipped(a, width), withSignFlipped(b, width));
  if (mustHold(predicate, a, b))
    return true;
  return mustHold(negated(predicate), a, b) ? std::optional(false) : std::nullopt;
}

Bounds narrowed(Predicate predicate, unsigned width, const Bounds& a, const Bounds& b) {
  if (isSigned(predicate)) {
    const Bounds flipped =
        narrowed(unsignedFormOf(predicate), width, withSignFlipped(a, width), withSignFlipped(b, width));
    const Bounds restored = withSignFlipped(flipped, width);
    return within(a, restored.lowest, restored.highest);
  }
  switch (predicate) {
  case Predicate::Eq: return within(a, b.lowest, b.highest);
  case Predicate::Ne:
    return b.isConstant() && !a.isConstant()
               ? within(a, a.lowest + (a.lowest == b.lowest), a.highest - (a.highest == b.lowest))
               : a;
  case Predicate::UGt: return within(a, b.lowest + 1, a.highest);
  case Predicate::UGe: return within(a, b.lowest, a.highest);
  case Predicate::ULt: return within(a, 0, b.highest - 1);
  default: return within(a, 0, b.highest);
  }
}

} // namespace dxilc::opt
