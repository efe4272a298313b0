#include "generator/operations.h"

#include "base/format.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

namespace dxilc::generator {
namespace {

constexpr Domain bools = domainOf(Scalar::Bool);
constexpr Domain uints = domainOf(Scalar::Uint);
constexpr Domain words = domainOf(Scalar::Int) | uints;
constexpr Domain wide = words | domainOf(Scalar::Int64) | domainOf(Scalar::Uint64);
constexpr Domain signeds = domainOf(Scalar::Int16) | domainOf(Scalar::Int) | domainOf(Scalar::Int64);
constexpr Domain unsigneds = domainOf(Scalar::Uint16) | uints | domainOf(Scalar::Uint64);
constexpr Domain integers = signeds | unsigneds;
constexpr Domain reals = domainOf(Scalar::Half) | domainOf(Scalar::Float);
constexpr Domain floats = reals | domainOf(Scalar::Double);
constexpr Domain numbers = integers | floats;

using In = const Operands&;
using WaveIn = const WaveOperands&;

i64 asSigned(u64 number) { return static_cast<i64>(number); }
double asReal(u64 number) { return static_cast<double>(asSigned(number)) / quarters; }
u64 fromReal(double number) { return static_cast<i64>(number * quarters); }

u64 quotient(In x, u64 divisor) {
  if (divisor == 0 || (isSigned(x.type) && asSigned(divisor) == -1))
    throw Undefined{"a division by 0 or -1"};
  return isUnsigned(x.type) ? x.a / divisor : asSigned(x.a) / asSigned(divisor);
}

u64 modulo(In x, u64 divisor) { return x.a - quotient(x, divisor) * divisor; }
u64 shiftRight(In x, u64 count) { return isUnsigned(x.type) ? x.a >> count : asSigned(x.a) >> count; }
u64 magnitude(In x) { return x.max(x.a, -x.a); }

u64 reversed(In x) {
  u64 result = 0;
  for (u32 bit = 0; bit < x.width(); ++bit)
    result = result << 1 | (x.a >> bit & 1);
  return result;
}

constexpr u32 givesBool = Operation::GivesBool, givesUint = Operation::GivesUint, overflows = Operation::Overflows,
              partial = Operation::Partial, notInClang = Operation::NotInClang, scalarOnly = Operation::ScalarOnly,
              scalarOnlyInOthers = Operation::ScalarOnlyInOthers;

// A row that stands twice is chosen more often.
constexpr Operation operationTable[] = {
    {"($0 + $1)", integers, [](In x) { return x.a + x.b; }, overflows},
    {"($0 + $1)", integers, [](In x) { return x.a + x.b; }, overflows},
    {"($0 + $1)", integers, [](In x) { return x.a + x.b; }, overflows},
    {"($0 - $1)", integers, [](In x) { return x.a - x.b; }, overflows},
    {"($0 - $1)", integers, [](In x) { return x.a - x.b; }, overflows},
    {"($0 * $1)", integers, [](In x) { return x.a * x.b; }, overflows},
    {"($0 * $1)", integers, [](In x) { return x.a * x.b; }, overflows},
    {"($0 & $1)", integers, [](In x) { return x.a & x.b; }},
    {"($0 & $1)", integers, [](In x) { return x.a & x.b; }},
    {"($0 | $1)", integers, [](In x) { return x.a | x.b; }},
    {"($0 | $1)", integers, [](In x) { return x.a | x.b; }},
    {"($0 ^ $1)", integers, [](In x) { return x.a ^ x.b; }},
    {"($0 ^ $1)", integers, [](In x) { return x.a ^ x.b; }},
    {"($T)(~$0)", integers, [](In x) { return ~x.a; }},
    {"($T)(-$0)", integers | floats, [](In x) { return -x.a; }, overflows},
    {"($0 << $1)", wide, [](In x) { return x.a << x.b % x.width(); }, overflows | notInClang | scalarOnlyInOthers},
    {"($0 >> $1)", wide, [](In x) { return shiftRight(x, x.b % x.width()); }, notInClang | scalarOnlyInOthers},
    {"($T)($0 << ($1 & ($T)15))", integers, [](In x) { return x.a << (x.b & 15); }, overflows},
    {"($T)($0 >> ($1 & ($T)15))", integers, [](In x) { return shiftRight(x, x.b & 15); }},
    {"($0 / $1)", unsigneds, [](In x) { return quotient(x, x.b); }, partial},
    {"($0 % $1)", unsigneds, [](In x) { return modulo(x, x.b); }, partial},
    {"($0 / max($1, ($T)1))", integers, [](In x) { return quotient(x, x.max(x.b, 1)); }},
    {"($0 % max($1, ($T)1))", integers, [](In x) { return modulo(x, x.max(x.b, 1)); }},
    {"($0 / min($1, ($T)-2))", signeds, [](In x) { return quotient(x, x.min(x.b, -2)); }},
    {"mad($0, $1, $2)", integers, [](In x) { return x.a * x.b + x.c; }, overflows},
    {"min($0, $1)", numbers, [](In x) { return x.min(x.a, x.b); }},
    {"max($0, $1)", numbers, [](In x) { return x.max(x.a, x.b); }},
    {"clamp($0, ($T)2, ($T)9)", numbers, [](In x) { return x.min(x.max(x.a, x.whole(2)), x.whole(9)); }},
    {"abs($0 | ($T)1)", signeds,
     [](In x) {
       return magnitude({x.a | 1, 0, 0, x.type});
     }},
    {"($T)sign($0)", signeds | reals, [](In x) { return x.whole(x.less(0, x.a) - x.less(x.a, 0)); }},
    {"reversebits($0)", unsigneds, reversed},
    {"countbits($0)", unsigneds, [](In x) -> u64 { return std::popcount(x.a); }, givesUint},
    {"firstbitlow($0)", unsigneds, [](In x) -> u64 { return x.a == 0 ? -1 : std::countr_zero(x.a); }, givesUint},
    {"firstbithigh($0)", unsigneds, [](In x) -> u64 { return std::bit_width(x.a) - 1; }, givesUint},
    {"asuint($0)", domainOf(Scalar::Int), [](In x) { return x.a; }, givesUint},

    {"abs($0)", floats, magnitude},
    {"saturate($0)", floats, [](In x) { return x.min(x.max(x.a, 0), x.whole(1)); }},
    {"($0 * ($T)4)", floats, [](In x) { return x.a * 4; }, partial},
    {"clamp($0 + $1 - $2, ($T)-8, ($T)8)", floats, [](In x) { return clampFloat(x.a + x.b - x.c); }},
    {"clamp($0 * $1 * ($T)4 + $2, ($T)-8, ($T)8)", floats, [](In x) { return clampFloat(x.a * x.b + x.c); }},
    {"clamp(($0 - $1) * $2 / ($T)0.25, ($T)-8, ($T)8)", floats, [](In x) { return clampFloat((x.a - x.b) * x.c); }},
    {"clamp(mad($0 * ($T)4, $1, $2), ($T)-8, ($T)8)", reals, [](In x) { return clampFloat(x.a * x.b + x.c); }},
    {"clamp(trunc($0 * $1), ($T)-8, ($T)8)", reals,
     [](In x) { return clampFloat(fromReal(std::trunc(asReal(x.a) * asReal(x.b)))); }},
    {"floor(($0 + $1) * ($T)0.5)", reals, [](In x) { return fromReal(std::floor(asReal(x.a + x.b) / 2)); }},
    {"ceil($0)", reals, [](In x) { return fromReal(std::ceil(asReal(x.a))); }},
    {"round(($0 - $1) / ($T)2)", reals, [](In x) { return fromReal(std::nearbyint(asReal(x.a - x.b) / 2)); }},
    {"(trunc(lerp($0, $1, ($T)0.25) * ($T)4) / ($T)4)", reals,
     [](In x) { return fromReal(asReal(3 * x.a + x.b) / 4); }},
    {"frac($0)", reals, [](In x) { return x.a % quarters; }, Operation::NotInDxc},
    {"fmod($0, ($T)2)", reals, [](In x) { return fromReal(std::fmod(asReal(x.a), 2)); }, notInClang},
    {"step($0, $1)", reals, [](In x) { return x.whole(!x.less(x.b, x.a)); }},

    {"($0 < $1)", numbers, [](In x) -> u64 { return x.less(x.a, x.b); }, givesBool},
    {"($0 <= $1)", numbers, [](In x) -> u64 { return !x.less(x.b, x.a); }, givesBool},
    {"($0 > $1)", numbers, [](In x) -> u64 { return x.less(x.b, x.a); }, givesBool},
    {"($0 >= $1)", numbers, [](In x) -> u64 { return !x.less(x.a, x.b); }, givesBool},
    {"($0 == $1)", numbers | bools, [](In x) -> u64 { return x.a == x.b; }, givesBool},
    {"($0 != $1)", numbers | bools, [](In x) -> u64 { return x.a != x.b; }, givesBool},
    {"(($0 & $1) == ($T)0)", integers, [](In x) -> u64 { return (x.a & x.b) == 0; }, givesBool},
    {"(!$0)", bools, [](In x) { return x.a ^ 1; }},
    {"(!$0)", bools, [](In x) { return x.a ^ 1; }},
    {"and($0, $1)", bools, [](In x) { return x.a & x.b; }},
    {"or($0, $1)", bools, [](In x) { return x.a | x.b; }},
    {"select($0 < $1, $2, $0)", numbers, [](In x) { return x.less(x.a, x.b) ? x.c : x.a; }},
};

u64 foldWave(std::span<const u64> values, u64 start, auto combine) {
  return std::accumulate(values.begin(), values.end(), start, combine);
}

u64 waveSum(WaveIn x) { return foldWave(x.values, 0, std::plus()); }
u64 prefixSum(WaveIn x) { return foldWave(x.values.first(x.self), 0, std::plus()); }
u64 waveAnd(WaveIn x) { return foldWave(x.values, ~u64{0}, std::bit_and()); }
u64 waveOr(WaveIn x) { return foldWave(x.values, 0, std::bit_or()); }

template <u64 (Operands::*choose)(u64, u64) const> u64 waveExtreme(WaveIn x) {
  return foldWave(x.values, x.values[0], [&](u64 a, u64 b) { return (Operands{.type = x.type}.*choose)(a, b); });
}

u64 ballot(WaveIn x) {
  u64 bits = 0;
  u32 lanes = x.mask;
  for (const u64 vote : x.values) {
    bits |= vote << std::countr_zero(lanes);
    lanes &= lanes - 1;
  }
  return bits;
}

constexpr WaveOperation waveTable[] = {
    {"WaveActiveSum($0)", integers, waveSum},
    {"WaveActiveMin($0)", numbers, waveExtreme<&Operands::min>, scalarOnlyInOthers},
    {"WaveActiveMax($0)", numbers, waveExtreme<&Operands::max>, scalarOnlyInOthers},
    {"WaveActiveProduct($0)", integers, [](WaveIn x) { return foldWave(x.values, 1, std::multiplies()); }, notInClang},
    {"WaveActiveBitAnd($0)", unsigneds& wide, waveAnd, notInClang},
    {"WaveActiveBitOr($0)", unsigneds& wide, waveOr, notInClang},
    {"WavePrefixSum($0)", integers, prefixSum, notInClang},
    {"WaveReadLaneFirst($0)", numbers | bools, [](WaveIn x) { return x.values.front(); }, notInClang},
    {"WaveReadLaneAt($0, WaveActiveMax(WaveGetLaneIndex()))", numbers | bools,
     [](WaveIn x) { return x.values.back(); }},
    {"WaveActiveAllEqual($0)", integers, [](WaveIn x) -> u64 { return waveAnd(x) == waveOr(x); },
     givesBool | notInClang},
    {"WaveActiveAllTrue($0)", bools, waveAnd, scalarOnly},
    {"WaveActiveAnyTrue($0)", bools, waveOr, scalarOnly},
    {"(WaveIsFirstLane() != $0)", bools, [](WaveIn x) { return (x.self == 0) ^ x.values[x.self]; }, scalarOnly},
    {"WaveActiveCountBits($0)", bools, waveSum, givesUint | scalarOnly},
    {"WavePrefixCountBits($0)", bools, prefixSum, givesUint | scalarOnly | notInClang},
    {"WaveActiveBallot($0).x", bools, ballot, givesUint | scalarOnly},
};

template <class Table> const auto& rowStartingWith(const Table& table, std::string_view start) {
  return *std::ranges::find_if(table, [&](const auto& row) { return row.text.starts_with(start); });
}

} // namespace

std::span<const Operation> operations() { return operationTable; }
std::span<const WaveOperation> waveOperations() { return waveTable; }
const Operation& infix(std::string_view symbol) { return operationNamed(fmt::format("($0 {} $1)", symbol)); }
const Operation& operationNamed(std::string_view name) { return rowStartingWith(operationTable, name); }
const WaveOperation& waveOperationNamed(std::string_view name) { return rowStartingWith(waveTable, name); }
u64 clampFloat(u64 number) { return std::clamp(asSigned(number), -largestFloat, largestFloat); }

} // namespace dxilc::generator
