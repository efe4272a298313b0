#pragma once

// 64-bit numbers in memory that is accessed in 32-bit words.

#include "hlsl/lower/core/context.h"

#include <array>

namespace dxilc::lower {

inline Value joinWords(Context& context, Scalar scalar, Value low, Value high) {
  ir::Builder& builder = context.builder;
  if (sema::isFloat(scalar))
    return builder.dxil(Op::MakeDouble, ir::Scalar::F64, {low, high});
  low = builder.cast(Op::ZExt, low, ir::Scalar::I64);
  high = builder.cast(Op::ZExt, high, ir::Scalar::I64);
  return builder.binary(Op::Or, low, builder.binary(Op::Shl, high, builder.constant(ir::Scalar::I64, 32)));
}

/// The low word comes first.
inline std::array<Value, 2> splitWords(Context& context, Scalar scalar, Value value) {
  ir::Builder& builder = context.builder;
  if (sema::isFloat(scalar)) {
    const Value words = builder.dxil(Op::SplitDouble, ir::Scalar::F64, {value});
    return {builder.extract(words, 0, ir::Scalar::I32), builder.extract(words, 1, ir::Scalar::I32)};
  }
  const Value high = builder.binary(Op::ShrU, value, builder.constant(ir::Scalar::I64, 32));
  return {builder.cast(Op::Trunc, value, ir::Scalar::I32), builder.cast(Op::Trunc, high, ir::Scalar::I32)};
}

} // namespace dxilc::lower
