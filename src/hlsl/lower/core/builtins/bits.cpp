// Bits, and values packed into them.

#include "hlsl/lower/core/builtins/formula.h"
#include "hlsl/lower/core/wide_scalars.h"

namespace dxilc::lower::builtins {
namespace {

BuiltinResult reinterpret(Call& call) {
  const auto cast = [&](Value x) {
    return Term(call.context, call.scalar(0), x).bitsAs(call.resultType()->scalar).value();
  };
  return mapComponents(call.context, call.type(0), cast, call[0]);
}

BuiltinResult joinDouble(Call& call) {
  const Values low = call[0], high = call[1];
  return call.context.generate(low.size(),
                               [&](u32 i) { return joinWords(call.context, Scalar::Double, low[i], high[i]); });
}

BuiltinResult splitDouble(Call& call) {
  const Values x = call[0];
  const std::span<Value> low = call.context.allocate(x.size()), high = call.context.allocate(x.size());
  for (size_t i = 0; i < x.size(); ++i) {
    const auto words = splitWords(call.context, Scalar::Double, x[i]);
    low[i] = words[0];
    high[i] = words[1];
  }
  call.give(1, low);
  call.give(2, high);
  return {};
}

/// DXIL counts from the highest bit, and HLSL from the lowest.
Term firstBitHigh(Term x) {
  const Term fromTop(x.context(), Scalar::Int, x.apply(x.isSigned() ? Op::FirstbitSHi : Op::FirstbitHi).value());
  const Term fromBottom = (sema::bitWidth(x.scalar()) - 1) - fromTop;
  return choose(equal(fromTop, -1), fromTop.with(-1.0), fromBottom);
}

BuiltinResult addPairs(Call& call) {
  const Terms a(call, 0), b(call, 1);
  if (a.size() != 2 && a.size() != 4)
    call.context.fail("'AddUint64' takes uint2 or uint4 operands");
  Value lowSum;
  return a.generate([&](u32 i) {
    if (i % 2 == 0) {
      lowSum = a[i].apply(Op::UAddc, b[i]).value();
      return a[i].with(call.builder.extract(lowSum, 0, ir::Scalar::I32));
    }
    const Term carry =
        Term(call.context, Scalar::Bool, call.builder.extract(lowSum, 1, ir::Scalar::Bool)).to(Scalar::UInt);
    return a[i] + b[i] + carry;
  });
}

BuiltinResult colorToBytes(Call& call) {
  const Terms color(call, 0);
  const auto byte = [&](u32 i) { return (color[i] * 255.001953).to(Scalar::Int); };
  return valuesOf({byte(2), byte(1), byte(0), byte(3)});
}

/// Compares four bytes with each of the four windows into eight.
BuiltinResult maskedDifferences(Call& call) {
  const Term reference = Terms(call, 0)[0];
  const Terms source(call, 1), sums(call, 2);
  return sums.generate([&](u32 i) {
    const Term width = reference.with(8.0 * i), offset = reference.with(32 - 8.0 * i);
    const Term window = i == 0 ? source[0] : width.apply(Op::Bfi, offset, source[1], source[0] >> width);
    return reference.apply(Op::Msad, window, sums[i]);
  });
}

/// DXIL takes the sum first.
BuiltinResult accumulateDot(Call& call) {
  Operands operands;
  call.appendArguments(operands);
  std::rotate(operands.begin(), operands.end() - 1, operands.end());
  return call.context.single(
      call.builder.dxil(call.rule.op, call.context.irType(call.resultType()->scalar), asSpan(operands)));
}

BuiltinResult packBytes(Call& call) {
  Operands operands{call.builder.int8(call.rule.mode)};
  call.appendArguments(operands);
  return call.context.single(call.builder.dxil(call.rule.op, call.context.irType(call.scalar(0)), asSpan(operands)));
}

BuiltinResult unpackBytes(Call& call) {
  const Value bytes = call[0][0];
  const ir::Type type = call.context.irType(call.resultType()->scalar);
  return call.fields(call.builder.dxil(call.rule.op, type, {call.builder.int8(call.rule.mode), bytes}), 4, type);
}

} // namespace

Rule bitRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::AsFloat:
  case Builtin::AsFloat16:
  case Builtin::AsInt:
  case Builtin::AsInt16:
  case Builtin::AsUInt:
  case Builtin::AsUInt16: return {reinterpret};
  case Builtin::AsDouble: return {joinDouble};
  case Builtin::SplitDouble: return {splitDouble};
  case Builtin::CountBits: return {componentwise, Op::Countbits};
  case Builtin::FirstBitHigh: return {formula<firstBitHigh>};
  case Builtin::FirstBitLow: return {componentwise, Op::FirstbitLo};
  case Builtin::ReverseBits: return {componentwise, Op::Bfrev};
  case Builtin::F16ToF32: return {componentwise, Op::LegacyF16ToF32};
  case Builtin::F32ToF16: return {componentwise, Op::LegacyF32ToF16};
  case Builtin::AddUInt64: return {addPairs};
  case Builtin::ColorToUByte4: return {colorToBytes};
  case Builtin::Msad4: return {maskedDifferences};
  case Builtin::Dot2Add: return {accumulateDot, Op::Dot2AddHalf};
  case Builtin::Dot4AddI8: return {accumulateDot, Op::Dot4AddI8Packed};
  case Builtin::Dot4AddU8: return {accumulateDot, Op::Dot4AddU8Packed};
  case Builtin::PackS8:
  case Builtin::PackU8: return {packBytes, Op::Pack4x8, ops::PackMode::Truncate};
  case Builtin::PackClampS8: return {packBytes, Op::Pack4x8, ops::PackMode::ClampSigned};
  case Builtin::PackClampU8: return {packBytes, Op::Pack4x8, ops::PackMode::ClampUnsigned};
  case Builtin::UnpackS8S16:
  case Builtin::UnpackS8S32: return {unpackBytes, Op::Unpack4x8, ops::UnpackMode::Signed};
  case Builtin::UnpackU8U16:
  case Builtin::UnpackU8U32: return {unpackBytes, Op::Unpack4x8, ops::UnpackMode::Unsigned};
  default: return {};
  }
}

} // namespace dxilc::lower::builtins
