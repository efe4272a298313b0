// The DXIL operations that compute from their operands alone.

#include "run/exec/handlers.h"
#include "run/exec/lane_mapping.h"

#include <cmath>

namespace dxilc::exec {
namespace {

/// Makes a handler of a function from the step and a reader of its operands to an array of results.
template <class F> Handler onOperands(F) {
  return [](Wave& wave, const Step& step) {
    for (const u32 lane : wave.lanes())
      wave.setResults(step, lane, F()(step, [&](size_t operand) { return wave[step.in[operand]][lane]; }));
    wave.propagateUndefined(step);
  };
}

template <class... T> std::array<u64, sizeof...(T)> results(T... values) { return {static_cast<u64>(values)...}; }

void multiplyAdd(Wave& wave, const Step& step) {
  const Reals reals(wave, step.type);
  mapLanes(wave, step, std::make_index_sequence<3>(), [=](u64 a, u64 b, u64 c) {
    return reals.write(reals.round(reals.read(a) * reals.read(b)) + reals.read(c));
  });
}

void isNormal(Wave& wave, const Step& step) {
  const Scalar type = step.operandType;
  const double smallest = type == Scalar::F16 ? 0x1p-14 : type == Scalar::F32 ? 0x1p-126 : 0x1p-1022;
  mapLanes(wave, step, std::make_index_sequence<1>(),
           [=](u64 bits) { return std::isfinite(toReal(bits, type)) && std::abs(toReal(bits, type)) >= smallest; });
}

u64 reverseBits(Int a) {
  u64 reversed = 0;
  for (u32 bit = 0; bit < a.width; ++bit)
    reversed = reversed << 1 | (a.bits >> bit & 1);
  return reversed;
}

int leadingZeros(u64 bits, u32 width) { return bits == 0 ? -1 : static_cast<int>(width - std::bit_width(bits)); }

u64 extractField(Int width, Int offset, Int source, bool isSigned) {
  const u32 count = std::min(shiftAmount(width), source.width - shiftAmount(offset));
  const u64 field = source.bits >> shiftAmount(offset) & lowBits(count);
  return isSigned && count != 0 ? signExtend(field, count) : field;
}

u64 insertField(Int width, Int offset, Int field, Int base) {
  const u64 mask = lowBits(shiftAmount(width)) << shiftAmount(offset);
  return (field.bits << shiftAmount(offset) & mask) | (base.bits & ~mask);
}

i64 byteOf(u64 word, u32 index, bool isSigned) {
  const u64 byte = word >> index * 8 & 0xFF;
  return isSigned ? signExtend(byte, 8) : static_cast<i64>(byte);
}

u64 maskedDifferences(Int reference, Int source, Int sum) {
  for (u32 i = 0; i < 4; ++i)
    if (const i64 wanted = byteOf(reference.bits, i, false))
      sum.bits += std::abs(wanted - byteOf(source.bits, i, false));
  return sum.bits;
}

u64 dotOfBytes(Int sum, Int a, Int b, bool isSigned) {
  for (u32 i = 0; i < 4; ++i)
    sum.bits += byteOf(a.bits, i, isSigned) * byteOf(b.bits, i, isSigned);
  return sum.bits;
}

void dotProduct(Wave& wave, const Step& step) {
  const Reals reals(wave, step.type);
  const size_t count = step.in.size() / 2;
  for (const u32 lane : wave.lanes()) {
    double sum = -0.0;
    for (size_t i = 0; i < count; ++i)
      sum = reals.round(sum +
                        reals.round(reals.read(wave[step.in[i]][lane]) * reals.read(wave[step.in[count + i]][lane])));
    wave[step.out[0]][lane] = reals.write(sum);
  }
  wave.propagateUndefined(step);
}

constexpr auto dotOfHalves = [](const Step&, auto operand) {
  const auto half = [&](size_t index) { return toReal(operand(index), Scalar::F16); };
  return results(bitsOfFloat(asFloat(operand(0)) + half(1) * half(3) + half(2) * half(4)));
};

constexpr auto packBytes = [](const Step& step, auto operand) {
  const auto mode = static_cast<ops::PackMode>(operand(0));
  u64 word = 0;
  for (u32 i = 0; i < 4; ++i) {
    i64 value = signExtend(operand(1 + i), widthOf(step.operandType));
    if (mode != ops::PackMode::Truncate)
      value = mode == ops::PackMode::ClampSigned ? std::clamp<i64>(value, -128, 127) : std::clamp<i64>(value, 0, 255);
    word |= static_cast<u64>(value & 0xFF) << i * 8;
  }
  return results(word);
};

constexpr auto unpackBytes = [](const Step& step, auto operand) {
  const bool isSigned = static_cast<ops::UnpackMode>(operand(0)) == ops::UnpackMode::Signed;
  const auto byte = [&](u32 index) { return byteOf(operand(1), index, isSigned) & lowBits(widthOf(step.type)); };
  return results(byte(0), byte(1), byte(2), byte(3));
};

template <class F>
constexpr auto reduceVector = [](const Step& step, auto operand) {
  u64 total = operand(0);
  for (size_t i = 1; i < step.in.size(); ++i)
    total = F()(total, operand(i));
  return results(total);
};

u32 low32(u64 bits) { return static_cast<u32>(bits); }
std::array<u64, 2> highAndLow(u64 bits) { return {bits >> 32, low32(bits)}; }

Handler realFunctionHandler(ops::Opcode opcode) {
  using enum ops::Opcode;
  switch (opcode) {
  case FAbs: return onIntegers([](Int a) { return a.bits & lowBits(a.width - 1); });
  case Saturate: return onReals([](double a) { return a > 0 ? std::min(a, 1.0) : 0.0; });
  case IsNaN: return onReals([](double a) { return std::isnan(a); });
  case IsInf: return onReals([](double a) { return std::isinf(a); });
  case IsFinite: return onReals([](double a) { return std::isfinite(a); });
  case IsNormal: return isNormal;
  case Cos: return onReals([](double a) { return std::cos(a); });
  case Sin: return onReals([](double a) { return std::sin(a); });
  case Tan: return onReals([](double a) { return std::tan(a); });
  case Acos: return onReals([](double a) { return std::acos(a); });
  case Asin: return onReals([](double a) { return std::asin(a); });
  case Atan: return onReals([](double a) { return std::atan(a); });
  case Hcos: return onReals([](double a) { return std::cosh(a); });
  case Hsin: return onReals([](double a) { return std::sinh(a); });
  case Htan: return onReals([](double a) { return std::tanh(a); });
  case Exp: return onReals([](double a) { return std::exp2(a); });
  case Frc: return onReals([](double a) { return a - std::floor(a); });
  case Log: return onReals([](double a) { return std::log2(a); });
  case Sqrt: return onReals([](double a) { return std::sqrt(a); });
  case Rsqrt: return onReals([](double a) { return 1 / std::sqrt(a); });
  case Round_ne: return onReals([](double a) { return std::nearbyint(a); });
  case Round_ni: return onReals([](double a) { return std::floor(a); });
  case Round_pi: return onReals([](double a) { return std::ceil(a); });
  case Round_z: return onReals([](double a) { return std::trunc(a); });
  // A sum of zeros is -0 only if both are.
  case FMax: return onReals([](double a, double b) { return a == 0 && b == 0 ? a + b : std::fmax(a, b); });
  case FMin: return onReals([](double a, double b) { return a == 0 && b == 0 ? -(-a - b) : std::fmin(a, b); });
  case FMad: return multiplyAdd;
  case Fma: return onReals([](double a, double b, double c) { return std::fma(a, b, c); });
  case Dot2:
  case Dot3:
  case Dot4:
  case FDot: return dotProduct;
  case Dot2AddHalf: return onOperands(dotOfHalves);
  default: return nullptr;
  }
}

Handler integerFunctionHandler(ops::Opcode opcode) {
  using enum ops::Opcode;
  switch (opcode) {
  case Bfrev: return onIntegers([](Int a) { return reverseBits(a); });
  case Countbits: return onIntegers([](Int a) { return std::popcount(a.bits); });
  case FirstbitLo: return onIntegers([](Int a) { return a.bits == 0 ? -1 : std::countr_zero(a.bits); });
  case FirstbitHi: return onIntegers([](Int a) { return leadingZeros(a.bits, a.width); });
  case FirstbitSHi: return onIntegers([](Int a) { return leadingZeros(std::max(a.value(), ~a.value()), a.width); });
  case IMax: return onIntegers([](Int a, Int b) { return std::max(a.value(), b.value()); });
  case IMin: return onIntegers([](Int a, Int b) { return std::min(a.value(), b.value()); });
  case UMax: return onIntegers([](Int a, Int b) { return std::max(a.bits, b.bits); });
  case UMin: return onIntegers([](Int a, Int b) { return std::min(a.bits, b.bits); });
  case IMad:
  case UMad: return onIntegers([](Int a, Int b, Int c) { return a.bits * b.bits + c.bits; });
  case Msad: return onIntegers([](Int a, Int b, Int c) { return maskedDifferences(a, b, c); });
  case Ibfe: return onIntegers([](Int a, Int b, Int c) { return extractField(a, b, c, true); });
  case Ubfe: return onIntegers([](Int a, Int b, Int c) { return extractField(a, b, c, false); });
  case Bfi: return onIntegers([](Int a, Int b, Int c, Int d) { return insertField(a, b, c, d); });
  case Dot4AddI8Packed: return onIntegers([](Int a, Int b, Int c) { return dotOfBytes(a, b, c, true); });
  case Dot4AddU8Packed: return onIntegers([](Int a, Int b, Int c) { return dotOfBytes(a, b, c, false); });
  case VectorReduceAnd: return onOperands(reduceVector<std::bit_and<u64>>);
  case VectorReduceOr: return onOperands(reduceVector<std::bit_or<u64>>);
  case UMul: return onOperands([](const Step&, auto in) { return highAndLow(in(0) * in(1)); });
  case IMul:
    return onOperands([](const Step&, auto in) { return highAndLow(signExtend(in(0), 32) * signExtend(in(1), 32)); });
  case UDiv:
    return onOperands([](const Step&, auto in) {
      return results(low32(unsignedQuotient(in(0), in(1))), low32(unsignedRemainder(in(0), in(1))));
    });
  case UAddc:
    return onOperands([](const Step&, auto in) { return results(low32(in(0) + in(1)), (in(0) + in(1)) >> 32); });
  case USubb: return onOperands([](const Step&, auto in) { return results(low32(in(0) - in(1)), in(0) < in(1)); });
  default: return nullptr;
  }
}

Handler conversionHandler(ops::Opcode opcode) {
  using enum ops::Opcode;
  switch (opcode) {
  case BitcastI16toF16:
  case BitcastF16toI16:
  case BitcastI32toF32:
  case BitcastF32toI32:
  case BitcastI64toF64:
  case BitcastF64toI64: return instructionHandler(dxil::Opcode::ZExt);
  case LegacyF32ToF16: return onReals([](double a) { return truncateToHalf(a); });
  case LegacyF16ToF32: return onIntegers([](Int a) { return bitsOfFloat(toReal(a.bits, Scalar::F16)); });
  case LegacyDoubleToFloat: return instructionHandler(dxil::Opcode::FPTrunc);
  case LegacyDoubleToSInt32: return instructionHandler(dxil::Opcode::FPToSI);
  case LegacyDoubleToUInt32: return instructionHandler(dxil::Opcode::FPToUI);
  case MakeDouble: return onIntegers([](Int low, Int high) { return high.bits << 32 | low.bits; });
  case SplitDouble: return onOperands([](const Step&, auto in) { return results(low32(in(0)), in(0) >> 32); });
  case Pack4x8: return onOperands(packBytes);
  case Unpack4x8: return onOperands(unpackBytes);
  case CheckAccessFullyMapped: return onIntegers([](Int status) { return status.bits != 0; });
  default: return nullptr;
  }
}

} // namespace

Handler arithmeticHandler(ops::Opcode opcode) {
  for (const auto find : {realFunctionHandler, integerFunctionHandler, conversionHandler})
    if (const Handler handler = find(opcode))
      return handler;
  return nullptr;
}

} // namespace dxilc::exec
