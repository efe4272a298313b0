#pragma once

// HLSL's operators and conversions, on one component or one native vector.

#include "hlsl/lower/core/context.h"

namespace dxilc::lower {

Value constantOf(Context& context, Scalar scalar, sema::Number number);
/// A number of any scalar type, such as 0, 1 or 0.5.
Value numberOf(Context& context, Scalar scalar, double number);
/// A number in each lane of a value of that scalar.
Value numberLike(Context& context, Value value, Scalar scalar, double number);

Value convert(Context& context, Value value, Scalar from, Scalar to);
Values convert(Context& context, Values values, Scalar from, Scalar to);
/// For a whole value of that shape.
Values convertEach(Context& context, const Type* shape, Values values, Scalar from, Scalar to);

/// Both operands have the type `scalar`. Shift counts are masked, and a comparison gives a bool.
Value binary(Context& context, sema::BinaryOp op, Scalar scalar, Value left, Value right);
Value negate(Context& context, Scalar scalar, Value value);
/// Of an integer or a bool.
Value complement(Context& context, Value value);

/// `choices[index]`, as a chain of selects. The index is an i32.
Value pick(Context& context, Values choices, Value index);

/// `value * scale + offset` in i32, without the steps that change nothing. No value counts as zero.
Value scaleAndOffset(Context& context, Value value, u32 scale, u32 offset);

/// An i32 whose constant part is kept apart, so that neighbouring accesses share the rest.
struct LinearIndex {
  Value variable;
  u32 scale = 1;
  u32 offset = 0;

  LinearIndex times(u32 factor) const { return {variable, variable ? scale * factor : 1, offset * factor}; }
  LinearIndex plus(u32 constant) const { return {variable, scale, offset + constant}; }
  LinearIndex plus(Context& context, Value index, u32 stride = 1) const;
  /// The same index with a scale of 1.
  LinearIndex scaled(Context& context) const;
  Value value(Context& context) const { return scaleAndOffset(context, variable, scale, offset); }
};

} // namespace dxilc::lower
