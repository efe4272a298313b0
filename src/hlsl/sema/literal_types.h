#pragma once

// The integer types that can stand in for `literal int`, which has 64 bits.

#include "hlsl/sema/expressions.h"

namespace dxilc::sema {

/// Bounds on a value. They are exact where it matters, up to 32 bits.
struct LiteralRange {
  double low = 0;
  double high = 0;

  /// The narrowest of int, uint and int64_t that holds it.
  Scalar narrowestScalar() const;
};

LiteralRange unite(LiteralRange a, LiteralRange b);

/// The values that an expression of type `literal int` may have.
LiteralRange rangeOfLiteral(const Expr* expr);
/// The same, with those of its operands: what its last operation must be able to hold.
LiteralRange rangeOfOperation(const Expr* expr);
/// Whether the low bits of its last operation depend only on the low bits of the operands.
bool ignoresHighBits(const Expr* expr);

} // namespace dxilc::sema
