#include "run/exec/handlers.h"
#include "run/exec/wave.h"

#include <cmath>
#include <utility>

namespace dxilc::exec {
namespace {

/// An integer operand.
struct Int {
  u64 bits;
  u32 width;

  i64 value() const { return signExtend(bits, width); }
};

template <class F, class T> constexpr size_t arityOf() {
  return std::is_invocable_v<F, T> ? 1 : std::is_invocable_v<F, T, T> ? 2 : std::is_invocable_v<F, T, T, T> ? 3 : 4;
}

/// The inner loop of all arithmetic. `compute` goes from the bits of the operands to those of the result.
template <class F, size_t... Operand>
void mapLanes(Wave& wave, const Step& step, std::index_sequence<Operand...>, F compute) {
  u64* result = wave[step.out[0]];
  const u64* operands[] = {wave[step.in[Operand]]...};
  for (const u32 lane : wave.lanes())
    result[lane] = compute(operands[Operand][lane]...);
  wave.setUndefined(step.out[0], (wave.undefinedIn(step.in[Operand]) | ...));
}

/// Reads and writes the floats of one type, under the dispatch's rule for denormals.
class Reals {
public:
  Reals(const Wave& wave, Scalar type)
      : type_(type), smallestKept_(type == Scalar::F32 && wave.device.flushesDenormals ? 0x00800000 : 0) {}

  u64 flush(u64 bits) const { return (bits & 0x7FFFFFFF) < smallestKept_ ? bits & 0x80000000 : bits; }
  double read(u64 bits) const { return toReal(flush(bits), type_); }
  u64 write(double value) const { return flush(fromReal(value, type_)); }
  double round(double value) const { return toReal(write(value), type_); }

private:
  Scalar type_;
  u32 smallestKept_;
};

/// Makes a handler of a function of Ints.
template <class F> Handler onIntegers(F) {
  return [](Wave& wave, const Step& step) {
    const u32 width = widthOf(step.operandType);
    const u64 mask = lowBits(widthOf(step.type));
    mapLanes(wave, step, std::make_index_sequence<arityOf<F, Int>()>(), [=](auto... bits) {
      return static_cast<u64>(F()(Int{bits, width}...)) & mask;
    });
  };
}

/// Makes a handler of a function of doubles. It gives a double, or else the bits of an integer.
template <class F> Handler onReals(F) {
  return [](Wave& wave, const Step& step) {
    const Reals from(wave, step.operandType);
    const Reals to(wave, step.type);
    mapLanes(wave, step, std::make_index_sequence<arityOf<F, double>()>(), [&](auto... bits) -> u64 {
      const auto result = F()(from.read(bits)...);
      return std::is_floating_point_v<decltype(result)> ? to.write(result) : static_cast<u64>(result);
    });
  };
}

/// For the commonest operations, which are worth a second loop that stays in single precision.
template <class F> Handler onRealsOften(F) {
  return [](Wave& wave, const Step& step) {
    if (step.type != Scalar::F32)
      return onReals(F())(wave, step);
    mapLanes(wave, step, std::make_index_sequence<2>(), [reals = Reals(wave, Scalar::F32)](u64 a, u64 b) {
      return reals.flush(std::bit_cast<u32>(F()(asFloat(reals.flush(a)), asFloat(reals.flush(b)))));
    });
  };
}

/// Makes a handler of a function from the step and a reader of its operands to an array of results.
template <class F> Handler onOperands(F) {
  return [](Wave& wave, const Step& step) {
    for (const u32 lane : wave.lanes())
      wave.setResults(step, lane, F()(step, [&](size_t operand) { return wave[step.in[operand]][lane]; }));
    wave.propagateUndefined(step);
  };
}

template <class... T> std::array<u64, sizeof...(T)> results(T... values) { return {static_cast<u64>(values)...}; }

/// An operand of all zeros, or all ones, decides the result even when the other is undefined.
template <class F, bool AbsorbsOnes> void absorbing(Wave& wave, const Step& step) {
  onIntegers([](Int a, Int b) { return F()(a.bits, b.bits); })(wave, step);
  LaneMask undefined = wave.undefinedIn(step.out[0]);
  if (undefined == 0)
    return;
  const u64 absorber = AbsorbsOnes ? lowBits(widthOf(step.type)) : 0;
  for (const Register operand : step.in)
    for (const u32 lane : wave.lanes())
      if (wave[operand][lane] == absorber && !hasLane(wave.undefinedIn(operand), lane))
        undefined &= ~laneBit(lane);
  wave.setUndefined(step.out[0], undefined);
}

void selectValue(Wave& wave, const Step& step) {
  mapLanes(wave, step, std::make_index_sequence<3>(), [](u64 condition, u64 a, u64 b) { return condition ? a : b; });
  if (wave.undefinedIn(step.out[0]) == 0)
    return;
  LaneMask undefined = wave.undefinedIn(step.in[0]);
  for (const u32 lane : wave.lanes())
    undefined |= wave.undefinedIn(step.in[wave[step.in[0]][lane] ? 1 : 2]) & laneBit(lane);
  wave.setUndefined(step.out[0], undefined);
}

/// As Direct3D has it, the result saturates and NaN becomes zero. It does not define that for 16 bits, where jitter
/// makes a result that is out of range arbitrary.
template <bool IsSigned> void realToInteger(Wave& wave, const Step& step) {
  const u32 width = widthOf(step.type);
  const u64 highest = lowBits(width - IsSigned);
  const double limit = std::ldexp(1, static_cast<int>(width - IsSigned));
  mapLanes(wave, step, std::make_index_sequence<1>(), [&](u64 bits) -> u64 {
    const double value = toReal(bits, step.operandType);
    if (const u64 seed = wave.device.options.jitterSeed; seed != 0 && width == 16 && std::abs(value) >= limit)
      return mixBits(seed, bits) & lowBits(width);
    if (value >= limit)
      return highest;
    if (value > 0)
      return static_cast<u64>(value);
    return IsSigned && value < 0 ? static_cast<i64>(std::max(value, -limit)) & lowBits(width) : 0;
  });
}

/// A 64-bit integer would be rounded twice on its way through a double to a float.
template <bool IsSigned> void integerToReal(Wave& wave, const Step& step) {
  mapLanes(wave, step, std::make_index_sequence<1>(), [&](u64 bits) {
    const std::conditional_t<IsSigned, i64, u64> value = IsSigned ? signExtend(bits, widthOf(step.operandType)) : bits;
    return fromReal(step.type == Scalar::F64 ? static_cast<double>(value) : static_cast<float>(value), step.type);
  });
}

/// The bits of a floating-point predicate are equal, greater, less and unordered.
void compareReals(Wave& wave, const Step& step) {
  const Reals reals(wave, step.operandType);
  mapLanes(wave, step, std::make_index_sequence<2>(), [&](u64 left, u64 right) {
    const double a = reals.read(left);
    const double b = reals.read(right);
    return step.immediate >> (a == b ? 0 : a > b ? 1 : a < b ? 2 : 3) & 1;
  });
}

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

// Division by zero gives all ones, as in Direct3D.
u64 signedQuotient(Int a, Int b) { return b.bits == 0 ? ~u64{0} : b.value() == -1 ? -a.bits : a.value() / b.value(); }
u64 signedRemainder(Int a, Int b) { return b.bits == 0 ? ~u64{0} : b.value() == -1 ? 0 : a.value() % b.value(); }
u64 unsignedQuotient(u64 a, u64 b) { return b == 0 ? ~u64{0} : a / b; }
u64 unsignedRemainder(u64 a, u64 b) { return b == 0 ? ~u64{0} : a % b; }
u32 shiftAmount(Int amount) { return amount.bits & (amount.width - 1); }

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
  case FMax: return onReals([](double a, double b) { return std::fmax(a, b); });
  case FMin: return onReals([](double a, double b) { return std::fmin(a, b); });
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
  case LegacyDoubleToSInt32: return realToInteger<true>;
  case LegacyDoubleToUInt32: return realToInteger<false>;
  case MakeDouble: return onIntegers([](Int low, Int high) { return high.bits << 32 | low.bits; });
  case SplitDouble: return onOperands([](const Step&, auto in) { return results(low32(in(0)), in(0) >> 32); });
  case Pack4x8: return onOperands(packBytes);
  case Unpack4x8: return onOperands(unpackBytes);
  case CheckAccessFullyMapped: return onIntegers([](Int status) { return status.bits != 0; });
  default: return nullptr;
  }
}

u64 jittered(u64 bits, Scalar type, u64 random) {
  const double value = toReal(bits, type);
  const u64 sign = u64{1} << (widthOf(type) - 1);
  if (!std::isfinite(value)) // Fast math lets a compiler assume that there is no such result.
    return random % 2 == 0 ? bits : fromReal(static_cast<double>(random >> 8 & 0xFF) / 64 - 2, type);
  if (value == 0)
    return random % 8 == 0 ? bits ^ sign : bits;
  const bool looksExact = (bits & lowBits(type == Scalar::F16 ? 6 : 12)) == 0;
  return looksExact || (bits & ~sign) < 4 ? bits : bits + random % 7 - 3;
}

} // namespace

Handler instructionHandler(dxil::Opcode opcode) {
  using enum dxil::Opcode;
  switch (opcode) {
  case Add: return onIntegers([](Int a, Int b) { return a.bits + b.bits; });
  case Sub: return onIntegers([](Int a, Int b) { return a.bits - b.bits; });
  case Mul: return absorbing<std::multiplies<u64>, false>;
  case UDiv: return onIntegers([](Int a, Int b) { return unsignedQuotient(a.bits, b.bits); });
  case URem: return onIntegers([](Int a, Int b) { return unsignedRemainder(a.bits, b.bits); });
  case SDiv: return onIntegers([](Int a, Int b) { return signedQuotient(a, b); });
  case SRem: return onIntegers([](Int a, Int b) { return signedRemainder(a, b); });
  case Shl: return onIntegers([](Int a, Int b) { return a.bits << shiftAmount(b); });
  case LShr: return onIntegers([](Int a, Int b) { return a.bits >> shiftAmount(b); });
  case AShr: return onIntegers([](Int a, Int b) { return a.value() >> shiftAmount(b); });
  case And: return absorbing<std::bit_and<u64>, false>;
  case Or: return absorbing<std::bit_or<u64>, true>;
  case Xor: return onIntegers([](Int a, Int b) { return a.bits ^ b.bits; });
  case FAdd: return onRealsOften([](auto a, auto b) { return a + b; });
  case FSub: return onRealsOften([](auto a, auto b) { return a - b; });
  case FMul: return onRealsOften([](auto a, auto b) { return a * b; });
  case FDiv: return onReals([](double a, double b) { return a / b; });
  case FRem: return onReals([](double a, double b) { return std::fmod(a, b); });
  case Trunc:
  case ZExt: return onIntegers([](Int a) { return a.bits; });
  case SExt: return onIntegers([](Int a) { return a.value(); });
  case FPTrunc:
  case FPExt: return onReals([](double a) { return a; });
  case FPToUI: return realToInteger<false>;
  case FPToSI: return realToInteger<true>;
  case UIToFP: return integerToReal<false>;
  case SIToFP: return integerToReal<true>;
  case Select: return selectValue;
  default: return nullptr;
  }
}

Handler comparisonHandler(dxil::Predicate predicate) {
  using enum dxil::Predicate;
  switch (predicate) {
  case Eq: return onIntegers([](Int a, Int b) { return a.bits == b.bits; });
  case Ne: return onIntegers([](Int a, Int b) { return a.bits != b.bits; });
  case UGt: return onIntegers([](Int a, Int b) { return a.bits > b.bits; });
  case UGe: return onIntegers([](Int a, Int b) { return a.bits >= b.bits; });
  case ULt: return onIntegers([](Int a, Int b) { return a.bits < b.bits; });
  case ULe: return onIntegers([](Int a, Int b) { return a.bits <= b.bits; });
  case SGt: return onIntegers([](Int a, Int b) { return a.value() > b.value(); });
  case SGe: return onIntegers([](Int a, Int b) { return a.value() >= b.value(); });
  case SLt: return onIntegers([](Int a, Int b) { return a.value() < b.value(); });
  case SLe: return onIntegers([](Int a, Int b) { return a.value() <= b.value(); });
  default: return predicate <= True ? compareReals : nullptr;
  }
}

Handler arithmeticHandler(ops::Opcode opcode) {
  for (const auto find : {realFunctionHandler, integerFunctionHandler, conversionHandler})
    if (const Handler handler = find(opcode))
      return handler;
  return nullptr;
}

void jitter(Wave& wave, const Step& step) {
  const u64 seed = mixBits(wave.device.options.jitterSeed, step.origin);
  mapLanes(wave, step, std::make_index_sequence<1>(),
           [&](u64 bits) { return jittered(bits, step.type, mixBits(seed, bits)); });
}

void pickElement(Wave& wave, const Step& step) {
  const std::span<const Register> elements = step.in.subspan(1);
  LaneMask undefined = wave.undefinedIn(step.in[0]);
  for (const u32 lane : wave.lanes()) {
    const u64 index = wave[step.in[0]][lane];
    const bool exists = index < elements.size();
    wave[step.out[0]][lane] = exists ? wave[elements[index]][lane] : 0;
    undefined |= (exists ? wave.undefinedIn(elements[index]) : wave.active()) & laneBit(lane);
  }
  wave.setUndefined(step.out[0], undefined);
}

u64 applyAtomic(dxil::AtomicOp op, u64 old, u64 operand, Scalar type) {
  const u32 width = widthOf(type);
  const bool isSignedLess = signExtend(operand, width) < signExtend(old, width);
  switch (op) {
  case dxil::AtomicOp::Add: return (old + operand) & lowBits(width);
  case dxil::AtomicOp::Sub: return (old - operand) & lowBits(width);
  case dxil::AtomicOp::And: return old & operand;
  case dxil::AtomicOp::Nand: return ~(old & operand) & lowBits(width);
  case dxil::AtomicOp::Or: return old | operand;
  case dxil::AtomicOp::Xor: return old ^ operand;
  case dxil::AtomicOp::Max: return isSignedLess ? old : operand;
  case dxil::AtomicOp::Min: return isSignedLess ? operand : old;
  case dxil::AtomicOp::UMax: return std::max(old, operand);
  case dxil::AtomicOp::UMin: return std::min(old, operand);
  default: return operand;
  }
}

} // namespace dxilc::exec
