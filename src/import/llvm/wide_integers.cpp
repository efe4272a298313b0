// Integers of several words, by the methods of Knuth's "Seminumerical Algorithms", section 4.3.1.

#include "import/llvm/integers.h"

namespace dxilc::llvm_import {

Integer Integers::wideBinary(Op op, Integer left, Integer right) {
  switch (op) {
  case Op::Add:
  case Op::Sub: return wideSum(op, left, right);
  case Op::Mul: return wideProduct(left, right);
  case Op::DivU:
  case Op::RemU: return wideDivision(op, left, right);
  case Op::DivS:
  case Op::RemS: return wideSignedDivision(op, left, right);
  case Op::Shl:
  case Op::ShrU:
  case Op::ShrS: return wideShift(op, left, right);
  default: break;
  }
  const std::span<Value> words = arena_.array<Value>(left.parts.size());
  for (size_t i = 0; i < words.size(); ++i)
    words[i] = builder_.binary(op, left.parts[i], right.parts[i]);
  return {left.width, words};
}

Integer Integers::wideSum(Op op, Integer left, Integer right) {
  const auto widen = [&](Value word) { return builder_.cast(Op::ZExt, word, Scalar::I64); };
  Words words;
  Value carry = builder_.zero(Scalar::I64);
  for (size_t i = 0; i < left.parts.size(); ++i) {
    const Value partial = builder_.binary(Op::Add, carry, widen(left.parts[i]));
    const Value sum = builder_.binary(op, partial, widen(right.parts[i]));
    words.push_back(builder_.cast(Op::Trunc, sum, Scalar::I32));
    carry = builder_.binary(Op::ShrS, sum, builder_.constant(Scalar::I64, 32));
  }
  return fromWords(left.width, std::move(words));
}

Integer Integers::wideProduct(Integer left, Integer right) {
  const auto widen = [&](Value word) { return builder_.cast(Op::ZExt, word, Scalar::I64); };
  Words words(left.parts.size(), builder_.int32(0));
  for (size_t i = 0; i < words.size(); ++i) {
    Value carry = builder_.zero(Scalar::I64);
    for (size_t j = 0; i + j < words.size(); ++j) {
      const Value factor = widen(left.parts[i]);
      Value sum = builder_.binary(Op::Mul, factor, widen(right.parts[j]));
      sum = builder_.binary(Op::Add, sum, widen(words[i + j]));
      sum = builder_.binary(Op::Add, sum, carry);
      words[i + j] = builder_.cast(Op::Trunc, sum, Scalar::I32);
      carry = builder_.binary(Op::ShrU, sum, builder_.constant(Scalar::I64, 32));
    }
  }
  return fromWords(left.width, std::move(words));
}

Integer Integers::wideShift(Op op, Integer value, Integer count) {
  if (const std::optional<u64> known = builder_.constants().bitsOf(count.value()))
    return *known < value.width ? shift(op, value, static_cast<u32>(*known)) : constant(value.width, 0);
  for (u32 step = 1; step < value.width; step *= 2) {
    const Value bit = builder_.binary(Op::And, count.value(), builder_.int32(step));
    const Value isSet = builder_.compare(Predicate::Ne, bit, builder_.int32(0));
    value = select(isSet, shift(op, value, step), value);
  }
  return value;
}

/// One bit at a time. The dividend is shifted out of a variable as the quotient is shifted in.
Integer Integers::wideDivision(Op op, Integer left, Integer right) {
  const u32 width = left.width;
  const Integer divisor = resize(right, width + 1);
  const auto pack = [](Value count, Integer quotient, Integer remainder) {
    Words state{count};
    state.insert(state.end(), quotient.parts.begin(), quotient.parts.end());
    state.insert(state.end(), remainder.parts.begin(), remainder.parts.end());
    return state;
  };
  Words state = pack(builder_.int32(width), left, constant(width + 1, 0));
  const ir::Region loop = builder_.beginLoop(ir::Hint::NoUnroll, asSpan(state));
  for (u32 i = 0; i < state.size(); ++i)
    state[i] = builder_.param(loop, i);
  Integer quotient{width, Values(asSpan(state)).subspan(1, left.parts.size())};
  Integer remainder{width + 1, Values(asSpan(state)).last(divisor.parts.size())};

  const Integer topBit = resize(shift(Op::ShrU, quotient, width - 1), width + 1);
  remainder = binary(Op::Or, shift(Op::Shl, remainder, 1), topBit);
  const Value fits = compare(Predicate::UGe, remainder, divisor);
  remainder = select(fits, binary(Op::Sub, remainder, divisor), remainder);
  const Integer newBit = resize(of(1, fits), width);
  quotient = binary(Op::Or, shift(Op::Shl, quotient, 1), newBit);

  const Value count = builder_.binary(Op::Sub, state[0], builder_.int32(1));
  const Integer result = op == Op::DivU ? quotient : resize(remainder, width);
  builder_.beginIf(builder_.compare(Predicate::Eq, count, builder_.int32(0)));
  builder_.exit(loop, result.parts);
  builder_.end();
  const Words next = pack(count, quotient, remainder);
  builder_.continueLoop(loop, asSpan(next));
  return {width, arena_.copy(builder_.end())};
}

Integer Integers::wideSignedDivision(Op op, Integer left, Integer right) {
  const auto negatedIf = [&](Value condition, Integer value) {
    return select(condition, binary(Op::Sub, constant(value.width, 0), value), value);
  };
  const Value leftSign = isNegative(left), rightSign = isNegative(right);
  const Integer dividend = negatedIf(leftSign, left), divisor = negatedIf(rightSign, right);
  const Integer magnitude = wideDivision(op == Op::DivS ? Op::DivU : Op::RemU, dividend, divisor);
  return negatedIf(op == Op::DivS ? builder_.binary(Op::Xor, leftSign, rightSign) : leftSign, magnitude);
}

/// The highest words that differ decide.
Value Integers::wideCompare(Predicate predicate, Integer left, Integer right) {
  if (predicate >= Predicate::SGt) {
    const Integer bias = signBit(left.width);
    left = binary(Op::Xor, left, bias);
    right = binary(Op::Xor, right, bias);
    constexpr u8 toUnsigned = static_cast<u8>(Predicate::SGt) - static_cast<u8>(Predicate::UGt);
    predicate = static_cast<Predicate>(static_cast<u8>(predicate) - toUnsigned);
  }
  Value result = builder_.compare(predicate, left.parts[0], right.parts[0]);
  for (size_t i = 1; i < left.parts.size(); ++i) {
    const Value isSame = builder_.compare(Predicate::Eq, left.parts[i], right.parts[i]);
    result = builder_.select(isSame, result, builder_.compare(predicate, left.parts[i], right.parts[i]));
  }
  return result;
}

} // namespace dxilc::llvm_import
