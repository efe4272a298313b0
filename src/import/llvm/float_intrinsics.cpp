// Intrinsics on floats.

#include "import/llvm/intrinsics.h"
#include "import/llvm/unsupported.h"
#include "ir/formulas.h"

#include <cmath>
#include <llvm/ADT/FloatingPointMode.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/IntrinsicsDirectX.h>
#include <numbers>

namespace dxilc::llvm_import {
namespace {

namespace formulas = ir::formulas;

template <class... Parameters> Values applyToLanes(const Call& call, Real (*function)(Parameters...)) {
  return call.context.generate(call.laneCount(), [&](u32 lane) {
    return [&]<size_t... Position>(std::index_sequence<Position...>) {
      const std::array arguments{call.real(Position, lane)...};
      return function(arguments[Position]...).value();
    }
    (std::index_sequence_for<Parameters...>());
  });
}

template <auto Function> Values realLanes(const Call& call) { return applyToLanes(call, Function); }

template <Op Operation, class... Others> Real operationOf(Real x, Others... others) {
  return x.apply(Operation, others...);
}

Values unaryOperation(const Call& call) {
  return call.context.generate(call.laneCount(), [&](u32 lane) { return call.real(0, lane).apply(call.op).value(); });
}

Integer bitsOfReal(Real x) { return x.context().integers.bitsOf(x.leaf(), x.context().single(x.value())); }

Real itself(Real x) { return x; }
Real decimalPower(Real x) { return (x * (std::numbers::ln10 / std::numbers::ln2)).apply(Op::Exp); }
/// DXIL fuses only doubles.
Real fused(Real a, Real b, Real c) { return a.apply(a.type() == Scalar::F64 ? Op::Fma : Op::FMad, b, c); }

Real withSignOf(Real magnitude, Real sign) {
  Integers& integers = sign.context().integers;
  const u32 width = sign.type().width();
  const Integer rest =
      integers.binary(Op::And, bitsOfReal(magnitude), integers.constant(width, static_cast<i64>(lowBits(width - 1))));
  const Integer top = integers.binary(Op::And, bitsOfReal(sign), integers.signBit(width));
  return sign.with(integers.fromBits(sign.leaf(), integers.binary(Op::Or, rest, top))[0]);
}

Real roundAwayFromZero(Real x) {
  const Real whole = x.apply(Op::Round_z);
  const Value isFar = (x - whole).apply(Op::FAbs).is(Predicate::FGe, 0.5);
  return (whole + x.with(-1.0).when(x.is(Predicate::FLt, 0.0), x.with(1.0))).when(isFar, whole);
}

/// A NaN wins, and -0 is less than +0.
template <Op Operation> Real strictExtreme(Real a, Real b) {
  const Value isNegative = a.context().integers.isNegative(bitsOfReal(a));
  const Real ofEqual = Operation == Op::FMin ? a.when(isNegative, b) : b.when(isNegative, a);
  const Real ofUnequal = a.apply(Operation, b);
  const Real ordered = ofEqual.when(a.is(Predicate::FEq, b), ofUnequal);
  return a.with(std::nan("")).when(a.is(Predicate::FUnordered, b), ordered);
}

Real exponentAt(const Call& call, Real like, u32 lane) {
  const Value exponent = call.context.integers.resize(call.integer(1, lane), 32, true).value();
  return like.with(like.builder().cast(Op::SToFloat, exponent, like.type()));
}

/// In two steps, since the power alone may be out of range.
Values scaleByPowerOfTwo(const Call& call) {
  return call.context.generate(call.laneCount(), [&](u32 lane) {
    const Real x = call.real(0, lane), exponent = exponentAt(call, x, lane);
    const Real half = (exponent * 0.5).apply(Op::Round_z);
    const Real partial = x * half.apply(Op::Exp);
    return (partial * (exponent - half).apply(Op::Exp)).value();
  });
}

/// By squaring for a constant exponent, and otherwise through logarithms.
Real wholePower(const Call& call, u32 lane) {
  const Real x = call.real(0, lane), one = x.with(1.0);
  Integers& integers = call.context.integers;
  const Integer exponent = integers.resize(call.integer(1, lane), 32, true);
  if (const std::optional<u64> known = x.builder().constants().bitsOf(exponent.value())) {
    const i64 signedExponent = signExtend(*known, 32);
    const Real product = formulas::wholePower(x, static_cast<u32>(std::abs(signedExponent)));
    return signedExponent < 0 ? one / product : product;
  }
  const Real absolute = x.apply(Op::FAbs);
  const Real power = formulas::power(absolute, exponentAt(call, x, lane));
  const Real ofOdd = withSignOf(power, x);
  const Real ofAny = ofOdd.when(integers.resize(exponent, 1).value(), power);
  return one.when(integers.compare(Predicate::Eq, exponent, integers.constant(32, 0)), ofAny);
}

Values wholePowers(const Call& call) {
  return call.context.generate(call.laneCount(), [&](u32 lane) { return wholePower(call, lane).value(); });
}

template <auto First, auto Second> Values bothOf(const Call& call) {
  const Values first = realLanes<First>(call);
  return call.join(first, realLanes<Second>(call));
}

Real fractionOf(Real x) { return x - x.apply(Op::Round_z); }

u32 fractionBitsOf(u32 width) { return width == 16 ? 10 : width == 32 ? 23 : 52; }

/// A fraction from 0.5 up to 1, and its power of two. Zero, infinity and NaN stay as they are, with the power 0.
std::pair<Real, Integer> fractionAndPowerOf(Real x) {
  Integers& integers = x.context().integers;
  const u32 width = x.type().width(), fractionBits = fractionBitsOf(width);
  const i64 fullField = static_cast<i64>(lowBits(width - 1 - fractionBits)), fieldOfHalf = fullField / 2 - 1;
  const auto word = [&](i64 number) { return integers.constant(32, number); };
  const auto fieldOf = [&](Real real) {
    const Integer top = integers.resize(integers.shift(Op::ShrU, bitsOfReal(real), fractionBits), 32);
    return integers.binary(Op::And, top, word(fullField));
  };
  const Value isTiny = integers.compare(Predicate::Eq, fieldOf(x), word(0));
  const Real normal = (x * static_cast<double>(u64{1} << fractionBits)).when(isTiny, x);
  const Integer field = fieldOf(normal);
  const Value isOrdinary =
      integers.compare(Predicate::ULt, integers.binary(Op::Sub, field, word(1)), word(fullField - 1));
  const Integer bias = integers.select(isTiny, word(fieldOfHalf + fractionBits), word(fieldOfHalf));
  const Integer power = integers.select(isOrdinary, integers.binary(Op::Sub, field, bias), word(0));
  const Integer rest =
      integers.binary(Op::And, bitsOfReal(normal), integers.constant(width, ~(fullField << fractionBits)));
  const Integer bits = integers.binary(Op::Or, rest, integers.constant(width, fieldOfHalf << fractionBits));
  return {x.with(integers.fromBits(x.leaf(), bits)[0]).when(isOrdinary, normal), power};
}

Values fractionsAndPowers(const Call& call) {
  const u32 powerWidth = call.source.getType()->getStructElementType(1)->getScalarSizeInBits();
  SmallVector<Value> fractions;
  const Values powers = call.eachLane([&](u32 lane) {
    const auto [fraction, power] = fractionAndPowerOf(call.real(0, lane));
    fractions.push_back(fraction.value());
    return call.context.integers.resize(power, powerWidth, true).parts;
  });
  return call.join(asSpan(fractions), powers);
}

/// Each class is a range of the bits without the sign.
Value isInClasses(Real x, u64 classes) {
  Integers& integers = x.context().integers;
  ir::Builder& builder = x.builder();
  const u32 width = x.type().width(), fractionBits = fractionBitsOf(width);
  const u64 normal = u64{1} << fractionBits, infinity = lowBits(width - 1) - (normal - 1),
            quiet = infinity + normal / 2;
  const struct {
    u64 ifPositive, ifNegative, begin, end;
  } ranges[] = {{llvm::fcPosZero, llvm::fcNegZero, 0, 1},
                {llvm::fcPosSubnormal, llvm::fcNegSubnormal, 1, normal},
                {llvm::fcPosNormal, llvm::fcNegNormal, normal, infinity},
                {llvm::fcPosInf, llvm::fcNegInf, infinity, infinity + 1},
                {llvm::fcSNan, llvm::fcSNan, infinity + 1, quiet},
                {llvm::fcQNan, llvm::fcQNan, quiet, lowBits(width - 1) + 1}};
  const auto number = [&](u64 bits) { return integers.constant(width, static_cast<i64>(bits)); };
  const Integer bits = bitsOfReal(x), unsignedBits = integers.binary(Op::And, bits, number(lowBits(width - 1)));
  Value result = builder.boolean(false);
  for (const auto& range : ranges) {
    const bool takesPositive = (classes & range.ifPositive) != 0, takesNegative = (classes & range.ifNegative) != 0;
    if (!takesPositive && !takesNegative)
      continue;
    const u64 begin = range.begin + (takesPositive ? 0 : u64{1} << (width - 1));
    const Integer distance =
        integers.binary(Op::Sub, takesPositive && takesNegative ? unsignedBits : bits, number(begin));
    result =
        builder.binary(Op::Or, result, integers.compare(Predicate::ULt, distance, number(range.end - range.begin)));
  }
  return result;
}

/// Drivers know only the 32-bit forms of DXIL's own tests.
Values classify(const Call& call) {
  const u64 classes = call.mode != 0 ? call.mode : call.constant(1);
  const Op op = classes == llvm::fcNan      ? Op::IsNaN
                : classes == llvm::fcInf    ? Op::IsInf
                : classes == llvm::fcFinite ? Op::IsFinite
                                            : Op::Nop;
  return call.context.generate(call.laneCount(), [&](u32 lane) {
    const Real x = call.real(0, lane);
    return op != Op::Nop && x.type() == Scalar::F32 ? x.apply(op).value() : isInClasses(x, classes);
  });
}

Values saturatedInteger(const Call& call) {
  Integers& integers = call.context.integers;
  const bool isSigned = call.op == Op::FloatToS;
  const u32 width = call.resultWidth(), magnitudeBits = width - isSigned;
  if (width > 64)
    fail("a conversion between a float and an integer of more than 64 bits is not supported");
  const ir::Type holder = integers.holderOf(std::max(width, 2U));
  return call.eachLane([&](u32 lane) {
    Real x = call.real(0, lane);
    if (x.type() == Scalar::F16)
      x = x.with(x.builder().cast(Op::FExt, x.value(), Scalar::F32));
    const double limit = std::ldexp(1.0, static_cast<int>(magnitudeBits));
    const Integer highest = integers.constant(width, static_cast<i64>(lowBits(magnitudeBits)));
    const Integer lowest = isSigned ? integers.signBit(width) : integers.constant(width, 0);
    Integer result = integers.resize(integers.of(holder.width(), x.builder().cast(call.op, x.value(), holder)), width);
    result = integers.select(x.is(Predicate::FGe, limit), highest, result);
    result = integers.select(x.is(Predicate::FLe, isSigned ? -limit : 0.0), lowest, result);
    return integers.select(x.is(Predicate::FUnordered, x), integers.constant(width, 0), result).parts;
  });
}

template <Real (*Combine)(Real, Real)> Values reduceReals(const Call& call) {
  Real result = call.real(0);
  for (u32 lane = 1; lane < call.laneCount(); ++lane)
    result = Combine(result, call.real(0, lane));
  return call.context.single(result.value());
}

Values accumulate(const Call& call) {
  Real result = call.real(0);
  for (u32 lane = 0; lane < call.laneCount(1); ++lane)
    result = result.combine(call.op, call.real(1, lane));
  return call.context.single(result.value());
}

Real dotOf(Context& context, Values a, Values b) { return formulas::dot(Reals{context, a}, Reals{context, b}); }

Values realDot(const Call& call) {
  const Values a = call.argument(0);
  return call.context.single(dotOf(call.context, a, call.argument(1)).value());
}

/// `mode` is the number of lanes, each of which is an argument.
Values spreadDot(const Call& call) {
  const Values all = call.context.concatenate(size_t{call.mode} * 2, [&](u32 i) { return call.argument(i); });
  return call.context.single(dotOf(call.context, all.first(call.mode), all.last(call.mode)).value());
}

Values normalized(const Call& call) {
  const Values x = call.argument(0);
  const Real scale = dotOf(call.context, x, x).apply(Op::Rsqrt);
  return call.context.generate(x.size(), [&](u32 i) { return (scale.with(x[i]) * scale).value(); });
}

Values crossProduct(const Call& call) {
  if (call.laneCount() != 3)
    fail("a cross product needs three lanes");
  const Reals a{call.context, call.argument(0)}, b{call.context, call.argument(1)};
  return call.context.generate(3, [&](u32 i) { return formulas::cross(a, b, i).value(); });
}

} // namespace

Rule floatRule(u32 intrinsic) {
  namespace id = llvm::Intrinsic;
  switch (intrinsic) {
  case id::acos: return {unaryOperation, Op::Acos};
  case id::asin: return {unaryOperation, Op::Asin};
  case id::atan: return {unaryOperation, Op::Atan};
  case id::ceil: return {unaryOperation, Op::Round_pi};
  case id::cos: return {unaryOperation, Op::Cos};
  case id::cosh: return {unaryOperation, Op::Hcos};
  case id::exp2: return {unaryOperation, Op::Exp};
  case id::fabs: return {unaryOperation, Op::FAbs};
  case id::floor: return {unaryOperation, Op::Round_ni};
  case id::log2: return {unaryOperation, Op::Log};
  case id::nearbyint:
  case id::rint:
  case id::roundeven: return {unaryOperation, Op::Round_ne};
  case id::sin: return {unaryOperation, Op::Sin};
  case id::sinh: return {unaryOperation, Op::Hsin};
  case id::sqrt: return {unaryOperation, Op::Sqrt};
  case id::tan: return {unaryOperation, Op::Tan};
  case id::tanh: return {unaryOperation, Op::Htan};
  case id::trunc: return {unaryOperation, Op::Round_z};
  case id::dx_ddx_coarse: return {unaryOperation, Op::DerivCoarseX};
  case id::dx_ddy_coarse: return {unaryOperation, Op::DerivCoarseY};
  case id::dx_ddx_fine: return {unaryOperation, Op::DerivFineX};
  case id::dx_ddy_fine: return {unaryOperation, Op::DerivFineY};
  case id::dx_frac: return {unaryOperation, Op::Frc};
  case id::dx_rsqrt: return {unaryOperation, Op::Rsqrt};
  case id::dx_saturate: return {unaryOperation, Op::Saturate};
  case id::minnum:
  case id::minimumnum: return {realLanes<operationOf<Op::FMin, Real>>};
  case id::maxnum:
  case id::maximumnum: return {realLanes<operationOf<Op::FMax, Real>>};
  case id::minimum: return {realLanes<strictExtreme<Op::FMin>>};
  case id::maximum: return {realLanes<strictExtreme<Op::FMax>>};
  case id::fmuladd: return {realLanes<operationOf<Op::FMad, Real, Real>>};
  case id::fma: return {realLanes<fused>};
  case id::atan2: return {realLanes<formulas::angleOf<Real>>};
  case id::canonicalize: return {realLanes<itself>};
  case id::copysign: return {realLanes<withSignOf>};
  case id::exp: return {realLanes<formulas::exponential<Real>>};
  case id::exp10: return {realLanes<decimalPower>};
  case id::log: return {realLanes<formulas::naturalLog<Real>>};
  case id::log10: return {realLanes<formulas::decimalLog<Real>>};
  case id::pow: return {realLanes<formulas::power<Real>>};
  case id::round: return {realLanes<roundAwayFromZero>};
  case id::dx_degrees: return {realLanes<formulas::toDegrees<Real>>};
  case id::dx_radians: return {realLanes<formulas::toRadians<Real>>};
  case id::dx_lerp: return {realLanes<formulas::interpolate<Real>>};
  case id::dx_nclamp: return {realLanes<formulas::clamped<Real>>};
  case id::dx_step: return {realLanes<formulas::step<Real>>};
  case id::ldexp: return {scaleByPowerOfTwo};
  case id::frexp: return {fractionsAndPowers};
  case id::powi: return {wholePowers};
  case id::sincos: return {bothOf<operationOf<Op::Sin>, operationOf<Op::Cos>>};
  case id::modf: return {bothOf<fractionOf, operationOf<Op::Round_z>>};
  case id::is_fpclass: return {classify};
  case id::dx_isinf: return {classify, Op::Nop, llvm::fcInf};
  case id::dx_isnan: return {classify, Op::Nop, llvm::fcNan};
  case id::fptosi_sat: return {saturatedInteger, Op::FloatToS};
  case id::fptoui_sat: return {saturatedInteger, Op::FloatToU};
  case id::vector_reduce_fadd: return {accumulate, Op::FAdd};
  case id::vector_reduce_fmul: return {accumulate, Op::FMul};
  case id::vector_reduce_fmin: return {reduceReals<operationOf<Op::FMin, Real>>};
  case id::vector_reduce_fmax: return {reduceReals<operationOf<Op::FMax, Real>>};
  case id::vector_reduce_fminimum: return {reduceReals<strictExtreme<Op::FMin>>};
  case id::vector_reduce_fmaximum: return {reduceReals<strictExtreme<Op::FMax>>};
  case id::dx_fdot: return {realDot};
  case id::dx_dot2: return {spreadDot, Op::Nop, 2};
  case id::dx_dot3: return {spreadDot, Op::Nop, 3};
  case id::dx_dot4: return {spreadDot, Op::Nop, 4};
  case id::dx_normalize: return {normalized};
  case id::dx_cross: return {crossProduct};
  default: return {};
  }
}

} // namespace dxilc::llvm_import
