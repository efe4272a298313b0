#pragma once

// Makes handlers of functions that compute one lane's result.

#include "run/exec/wave.h"

#include <utility>

namespace dxilc::exec {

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

// Division by zero gives all ones, as in Direct3D.
inline u64 unsignedQuotient(u64 a, u64 b) { return b == 0 ? ~u64{0} : a / b; }
inline u64 unsignedRemainder(u64 a, u64 b) { return b == 0 ? ~u64{0} : a % b; }
inline u32 shiftAmount(Int amount) { return amount.bits & (amount.width - 1); }

} // namespace dxilc::exec
