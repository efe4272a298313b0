// LLVM's own instructions on numbers.

#include "run/exec/handlers.h"
#include "run/exec/lane_mapping.h"

#include <cmath>

namespace dxilc::exec {
namespace {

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

// Division by zero gives all ones, as it does without a sign.
u64 signedQuotient(Int a, Int b) { return b.bits == 0 ? ~u64{0} : b.value() == -1 ? -a.bits : a.value() / b.value(); }
u64 signedRemainder(Int a, Int b) { return b.bits == 0 ? ~u64{0} : b.value() == -1 ? 0 : a.value() % b.value(); }

template <class F> Handler onDivision(F) {
  return [](Wave& wave, const Step& step) {
    onIntegers(F())(wave, step);
    if (wave.device.options.definesDivisionByZero)
      return;
    LaneMask undefined = wave.undefinedIn(step.out[0]);
    for (const u32 lane : wave.lanes())
      undefined |= wave[step.in[1]][lane] == 0 ? laneBit(lane) : 0;
    wave.setUndefined(step.out[0], undefined);
  };
}

} // namespace

Handler instructionHandler(dxil::Opcode opcode) {
  using enum dxil::Opcode;
  switch (opcode) {
  case Add: return onIntegers([](Int a, Int b) { return a.bits + b.bits; });
  case Sub: return onIntegers([](Int a, Int b) { return a.bits - b.bits; });
  case Mul: return absorbing<std::multiplies<u64>, false>;
  case UDiv: return onDivision([](Int a, Int b) { return unsignedQuotient(a.bits, b.bits); });
  case URem: return onDivision([](Int a, Int b) { return unsignedRemainder(a.bits, b.bits); });
  case SDiv: return onDivision([](Int a, Int b) { return signedQuotient(a, b); });
  case SRem: return onDivision([](Int a, Int b) { return signedRemainder(a, b); });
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
