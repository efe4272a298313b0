#include "import/dxil/indices.h"

namespace dxilc::dxil_import {
namespace {

using ir::Op;
using ir::Value;

/// Sorts the terms of a sum. Returns false if one is neither a constant nor a subscript.
bool sortTerms(ir::Builder& builder, Value sum, u32 length, std::pair<Value, Value>& parts, u32 depth) {
  constexpr u32 mostTerms = 16;
  auto& [array, place] = parts;
  if (const std::optional<u64> known = builder.constants().bitsOf(sum)) {
    array = addScaled(builder, array, builder.int32(static_cast<u32>(*known / length)), 1);
    place = addScaled(builder, place, builder.int32(static_cast<u32>(*known % length)), 1);
    return true;
  }
  const Op op = sum.isInst() ? builder.body()[sum].op : Op::Nop;
  if ((op != Op::Add && op != Op::Mul) || depth == mostTerms)
    return false;
  const Value left = builder.body().operand(builder.body()[sum], 0),
              right = builder.body().operand(builder.body()[sum], 1);
  if (op == Op::Add)
    return sortTerms(builder, left, length, parts, depth + 1) && sortTerms(builder, right, length, parts, depth + 1);
  if (const std::optional<u64> factor = builder.constants().bitsOf(left)) {
    array = addScaled(builder, array, scaleIndex(builder, right, static_cast<u32>(*factor / length)), 1);
    return *factor % length == 0;
  }
  const auto stride = static_cast<u32>(builder.constants().bitsOf(right).value_or(0));
  if (stride % length == 0)
    array = addSubscript(builder, array, left, stride / length);
  else
    place = addScaled(builder, place, left, stride);
  return stride != 0;
}

} // namespace

Value addScaled(ir::Builder& builder, Value index, Value count, u32 scale) {
  const Value zero = builder.int32(0);
  if (scale == 0 || count == zero)
    return index;
  const Value term = scale == 1 ? count : builder.binary(Op::Mul, count, builder.int32(scale));
  return index == zero ? term : builder.binary(Op::Add, index, term);
}

Value addSubscript(ir::Builder& builder, Value index, Value subscript, u32 stride) {
  return addScaled(builder, index, builder.binary(Op::Mul, subscript, builder.int32(stride)), 1);
}

Value scaleIndex(ir::Builder& builder, Value index, u32 factor) {
  return factor == 1 ? index : builder.binary(Op::Mul, builder.int32(factor), index);
}

std::pair<Value, Value> divideIndex(ir::Builder& builder, Value index, u32 length) {
  std::pair parts(builder.int32(0), builder.int32(0));
  if (length != 0 && sortTerms(builder, index, length, parts, 0))
    return parts;
  return {builder.binary(Op::DivU, index, builder.int32(length)),
          builder.binary(Op::RemU, index, builder.int32(length))};
}

} // namespace dxilc::dxil_import
