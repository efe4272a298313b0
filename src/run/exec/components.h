#pragma once

// The numbers of linear algebra, which convert by rules of their own: to the nearest, and saturating for integers.

#include "ops/matrix.h"
#include "run/exec/scalar.h"

namespace dxilc::exec {

using ops::ComponentType;

/// The bits of one component, zero-extended.
struct Element {
  u64 bits = 0;
  bool undefined = false;
};

/// The value of a component of any type, or of a sum of products. Integers are exact.
struct Quantity {
  __int128 integer = 0;
  double real = 0;
  bool isReal = false;
  bool undefined = false;

  double asReal() const { return isReal ? real : static_cast<double>(integer); }
};

/// `type` must be one that `isMatrixComponent` takes, here and below.
Quantity quantityOf(Element element, ComponentType type);
Element convertTo(ComponentType type, const Quantity& quantity);
inline Element convert(Element element, ComponentType from, ComponentType to) {
  return from == to ? element : convertTo(to, quantityOf(element, from));
}

Quantity operator+(const Quantity& a, const Quantity& b);
Quantity operator*(const Quantity& a, const Quantity& b);
/// As `convertTo`, but a sum of integers wraps around.
Element finishSum(ComponentType type, const Quantity& sum);

bool isUnsigned(ComponentType type);
/// A register's integer has no sign of its own.
ComponentType componentOf(Scalar scalar, bool isUnsigned);
/// What memory holds a component as.
Scalar scalarOf(ComponentType type);

} // namespace dxilc::exec
