#pragma once

// The rules for converting and combining types, which user functions, built-ins and operators share.

#include "base/target.h"
#include "hlsl/sema/tree.h"

namespace dxilc::sema {

/// The costs of a call's arguments add up, and the cheapest overload wins. Equal types cost 0.
using ConversionCost = u64;
constexpr ConversionCost noConversion = ~ConversionCost{0};

/// The cost of converting implicitly, or noConversion.
ConversionCost conversionCost(const Type* from, const Type* to, Language language);

/// The cost of passing an argument. An out parameter converts backwards, and an inout parameter both ways.
ConversionCost argumentCost(const Type* argument, const Type* parameter, Direction direction, Language language);

/// Whether a cast may convert.
bool canCast(const Type* from, const Type* to);

/// How many steps of inheritance lead from a struct to `base`, or 0 if it is no base of it.
u32 distanceToBase(const Type* derived, const Type* base);

/// Whether the type is a ConstantBuffer<T> or TextureBuffer<T>, which stands for its T.
inline bool holdsContents(const Type* type) {
  return type->is(ObjectKind::ConstantBuffer) || type->is(ObjectKind::TextureBuffer);
}

/// The scalar in which two operands meet. It is a literal if both are, and a bool if both are.
Scalar commonScalar(Scalar a, Scalar b);

/// The scalar that an operand brings to another. A 32-bit enum that meets another type counts as an int, so that
/// `e - 1` may be negative.
inline Scalar scalarBeside(const Type* type, const Type* other) {
  const bool isMixedEnum = type->is(TypeKind::Enum) && type != other && type->scalar == Scalar::UInt;
  return isMixedEnum ? Scalar::Int : type->scalar;
}

/// The shape in which two numeric operands meet, with the given scalar: one component is splatted, and otherwise the
/// larger is truncated. Null if there is none.
const Type* commonShape(TypeTable& types, const Type* a, const Type* b, Scalar scalar);

/// What a literal is when nothing else decides: int or float. Other scalars are unchanged.
constexpr Scalar concrete(Scalar s) {
  return s == Scalar::LiteralInt ? Scalar::Int : s == Scalar::LiteralFloat ? Scalar::Float : s;
}

} // namespace dxilc::sema
