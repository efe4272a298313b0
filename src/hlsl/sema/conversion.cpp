#include "hlsl/sema/conversion.h"

#include "hlsl/sema/leaves.h"

#include <algorithm>

namespace dxilc::sema {
namespace {

// From the mildest to the worst. Each has its own field of a cost, so no number of mild ones outweighs a worse one.
constexpr ConversionCost splatting = ConversionCost{1} << 5;
constexpr ConversionCost widening = splatting << 7;
constexpr ConversionCost gainingSign = widening << 7;
constexpr ConversionCost losingSign = gainingSign << 7;
constexpr ConversionCost lowering = losingSign << 7;
constexpr ConversionCost raising = lowering << 7;
constexpr ConversionCost truncating = raising << 7;
/// Literals and bools take the width of the other operand.
constexpr u32 ownWidth(Scalar s) { return s == Scalar::Bool || isLiteral(s) ? 0 : bitWidth(s); }

constexpr Scalar commonFloat(Scalar a, Scalar b) {
  if (!isFloat(a) || !isFloat(b)) {
    const Scalar real = isFloat(a) ? a : b;
    const Scalar other = isFloat(a) ? b : a;
    if (real == Scalar::Half32 && ownWidth(other) != 0)
      return Scalar::Float;
    return isLiteral(a) && isLiteral(b) ? real : concrete(real);
  }
  return std::min(a, b) == Scalar::Min16Float && std::max(a, b) == Scalar::Half32 ? Scalar::Float : std::max(a, b);
}

constexpr Scalar commonInteger(Scalar a, Scalar b) {
  const bool isUnsigned = isUnsignedInteger(a) || isUnsignedInteger(b);
  switch (std::max(ownWidth(a), ownWidth(b))) {
  case 16:
    if (isMinPrecision(a) || isMinPrecision(b))
      return isUnsigned ? Scalar::Min16UInt : Scalar::Min16Int;
    return isUnsigned ? Scalar::UInt16 : Scalar::Int16;
  case 64: return isUnsigned ? Scalar::UInt64 : Scalar::Int64;
  default: return isUnsigned ? Scalar::UInt : Scalar::Int;
  }
}

constexpr Scalar meet(Scalar a, Scalar b) {
  return a == b ? a : isFloat(a) || isFloat(b) ? commonFloat(a, b) : commonInteger(a, b);
}

constexpr bool isSizedInteger(Scalar s) { return s >= Scalar::Int16 && s <= Scalar::UInt64; }

constexpr bool widens(Scalar from, Scalar to) {
  if (isFloat(from) && isFloat(to))
    return !isLiteral(from) && from < to;
  if (!isInteger(from) || !isSizedInteger(to) || isLiteral(from) || bitWidth(from) >= bitWidth(to))
    return false;
  return isMinPrecision(from) ? isSignedInteger(from) == isSignedInteger(to) : isSizedInteger(from);
}

/// The cost of one step between a scalar and one that absorbs it.
constexpr ConversionCost stepCost(Scalar low, Scalar high, ConversionCost width, ConversionCost sign,
                                  ConversionCost kind) {
  if (low == high)
    return 0;
  if (widens(low, high))
    return width;
  return isSizedInteger(low) && isSizedInteger(high) && bitWidth(low) == bitWidth(high) ? sign : kind;
}

/// A conversion is priced in two steps: up to the type in which both meet, and from there down to the target.
constexpr ConversionCost priceScalars(Scalar from, Scalar to) {
  const Scalar top = meet(from, to);
  const bool literalFits =
      (from == Scalar::LiteralInt && isSizedInteger(top)) || (from == Scalar::LiteralFloat && top >= Scalar::Half);
  const ConversionCost up = literalFits ? 0 : stepCost(from, top, widening, losingSign, raising);
  return up | stepCost(to, top, lowering, gainingSign, lowering);
}

ConversionCost scalarCost(Scalar from, Scalar to) { return from == to ? 0 : priceScalars(from, to); }

bool shapeConverts(const Type* from, const Type* to) {
  const u32 have = from->components();
  const u32 want = to->components();
  if (have == 1 || want == 1)
    return true;
  if (from->kind == to->kind)
    return to->rows <= from->rows && to->columns <= from->columns;
  const Type* matrix = from->is(TypeKind::Matrix) ? from : to;
  return have == want || (want < have && (matrix->rows == 1 || matrix->columns == 1));
}

ConversionCost numericCost(const Type* from, const Type* to) {
  if (to->is(TypeKind::Enum) || !shapeConverts(from, to))
    return noConversion;
  const u32 have = from->components();
  const u32 want = to->components();

  const ConversionCost shape = have < want ? splatting : have > want ? truncating : 0;
  if (!from->is(TypeKind::Enum))
    return shape | scalarCost(from->scalar, to->scalar);
  return from->enumeration->isScoped ? noConversion : shape | raising;
}

/// Whether each leaf of `to` has a leaf of `from` to take its value from.
bool leavesMatch(const Type* from, const Type* to, bool exactly) {
  if (exactly ? from->leafCount() != to->leafCount() : from->leafCount() < to->leafCount())
    return false;
  if (!exactly && !from->hasObjects() && !to->hasObjects())
    return true;
  LeafCursor source(from);
  for (LeafCursor target(to); !target.atEnd();) {
    const Type* a = source.type();
    const Type* b = target.type();
    const bool numeric = a->isNumeric() && b->isNumeric();
    if (numeric ? exactly && a->scalar != b->scalar : a->plain != b->plain)
      return false;
    const u64 run = std::min(source.remaining(), target.remaining());
    source.skip(run);
    target.skip(run);
  }
  return true;
}

ConversionCost aggregateCost(const Type* from, const Type* to, Language language) {
  if (!from->isAggregate())
    return holdsContents(from) && from->element->plain == to->plain ? widening : noConversion;
  if (const u32 distance = distanceToBase(from, to); distance != 0)
    return widening * distance;
  if (from->is(TypeKind::Array) && to->is(TypeKind::Array) && from->element->plain == to->element->plain &&
      (to->isUnsized || from->isUnsized))
    return splatting;
  const bool involvesStruct = from->is(TypeKind::Struct) || to->is(TypeKind::Struct);
  const bool toUnnamed = from->is(TypeKind::Struct) && to->is(TypeKind::Struct) && to->record->name.empty();
  if (language >= Language::Hlsl2021 && involvesStruct && !toUnnamed)
    return noConversion;
  return leavesMatch(from, to, true) ? raising : noConversion;
}

} // namespace

u32 distanceToBase(const Type* derived, const Type* base) {
  u32 distance = 0;
  for (const Type* type = derived; type && type->is(TypeKind::Struct); type = type->record->base, ++distance)
    if (type == base)
      return distance;
  return 0;
}

Scalar commonScalar(Scalar a, Scalar b) { return meet(a, b); }

const Type* commonShape(TypeTable& types, const Type* a, const Type* b, Scalar scalar) {
  const Type* larger = a->components() >= b->components() ? a : b;
  const Type* smaller = larger == a ? b : a;
  if (shapeConverts(smaller, larger))
    return types.withScalar(larger, scalar);
  return shapeConverts(larger, smaller) ? types.withScalar(smaller, scalar) : nullptr;
}

ConversionCost conversionCost(const Type* from, const Type* to, Language language) {
  if (from->plain == to->plain)
    return 0;
  if (from->isNumeric() && to->isNumeric())
    return numericCost(from, to);
  if (to->isAggregate())
    return aggregateCost(from, to, language);
  if (from->is(ObjectKind::HeapResource) || from->is(ObjectKind::HeapSampler))
    return to->isResource() ? raising : noConversion;
  return noConversion;
}

ConversionCost argumentCost(const Type* argument, const Type* parameter, Direction direction, Language language) {
  const ConversionCost in = conversionCost(argument, parameter, language);
  if (direction == Direction::In || in == 0)
    return in;
  // A derived struct passes its base part.
  if (distanceToBase(argument, parameter) != 0)
    return in;
  const ConversionCost out = conversionCost(parameter, argument, language);
  if (in == noConversion && argument->isNumeric() && parameter->isNumeric() && !shapeConverts(argument, parameter))
    return noConversion;
  if (direction == Direction::Out || out == noConversion)
    return out;
  return in == noConversion ? in : in + out;
}

bool canCast(const Type* from, const Type* to) {
  if (to->is(TypeKind::Void) || conversionCost(from, to, Language::Hlsl2018) != noConversion)
    return true;
  if (from->isNumeric() && to->isNumeric())
    return shapeConverts(from, to);
  if (from->is(TypeKind::Void) || (!from->isAggregate() && !to->isAggregate()))
    return false;
  if (from->isNumeric() && from->components() == 1)
    return !to->hasObjects();
  return leavesMatch(from, to, false);
}

} // namespace dxilc::sema
