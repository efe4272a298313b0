#pragma once

#include "base/integers.h"

namespace dxilc::ops {

/// The values are LLVM's. A float comparison is a set of the outcomes equal (1), greater (2), less (4), unordered (8).
enum class Predicate : u8 {
  False,
  FEq,
  FGt,
  FGe,
  FLt,
  FLe,
  FNe,
  FOrdered,
  FUnordered,
  FUEq,
  FUGt,
  FUGe,
  FULt,
  FULe,
  FUNe,
  True,
  Eq = 32,
  Ne,
  UGt,
  UGe,
  ULt,
  ULe,
  SGt,
  SGe,
  SLt,
  SLe
};

constexpr bool comparesIntegers(Predicate predicate) { return predicate >= Predicate::Eq; }

/// No operator of HLSL gives these, nor does its negation. Several together do, when they are written to catch a NaN.
constexpr bool isOnlyMeantForNaN(Predicate predicate) {
  return predicate >= Predicate::FNe && predicate <= Predicate::FUEq;
}

/// The predicate that gives the same answer for swapped operands.
constexpr Predicate mirrored(Predicate predicate) {
  const u32 bits = static_cast<u32>(predicate), firstOrdering = static_cast<u32>(Predicate::UGt);
  if (!comparesIntegers(predicate))
    return static_cast<Predicate>((bits & 9) | (bits & 2) << 1 | (bits & 4) >> 1);
  return bits < firstOrdering ? predicate : static_cast<Predicate>(firstOrdering + ((bits - firstOrdering) ^ 2));
}

constexpr Predicate negated(Predicate predicate) {
  const u32 bits = static_cast<u32>(predicate), firstOrdering = static_cast<u32>(Predicate::UGt);
  if (!comparesIntegers(predicate))
    return static_cast<Predicate>(bits ^ 15);
  return static_cast<Predicate>(bits < firstOrdering ? bits ^ 1 : firstOrdering + ((bits - firstOrdering) ^ 3));
}

} // namespace dxilc::ops
