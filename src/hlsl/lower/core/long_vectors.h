#pragma once

// A long vector has a slot for each component, as any value does. An operation packs the slots into a native vector,
// and unpacks its result. The optimiser cancels those steps between one operation and the next.

#include "hlsl/lower/core/place.h"

#include <array>
#include <tuple>

namespace dxilc::lower {

Value packLanes(Context& context, Values slots);
Values unpackLanes(Context& context, Value vector);

/// The type of `scalar` with the lanes of a value.
inline ir::Type typeLike(const Context& context, Value value, Scalar scalar) {
  return {context.irType(scalar), context.builder.typeOf(value).lanes()};
}

/// Applies `compute` to each component of the operands or, for a long vector, once to them whole. Only scalars are
/// folded, so constants stay apart.
template <class Compute, class... Operands>
Values mapComponents(Context& context, const Type* shape, Compute&& compute, Operands... operands) {
  if (sema::isLongVector(shape) && !(std::ranges::all_of(operands, &Value::isConstant) && ...)) {
    // Braces fix the order of the instructions.
    const std::array packed{packLanes(context, operands)...};
    return unpackLanes(context, std::apply(compute, packed));
  }
  return context.generate(shape->components(), [&](u32 i) { return compute(operands[i]...); });
}

/// Declares a local that holds a long vector whole: as one value or, if it is indexed, in memory.
const Place* makeVectorLocal(Context& context, const sema::Variable& variable);

} // namespace dxilc::lower
