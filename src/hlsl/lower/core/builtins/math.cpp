// Arithmetic and logic on each component. The expansions are DXC's, so that results agree to the last bit.

#include "hlsl/lower/core/builtins/formula.h"
#include "hlsl/lower/core/conditions.h"
#include "hlsl/lower/core/flat_memory.h"
#include "hlsl/sema/builtins/builtins.h"

#include <bit>
#include <cmath>

namespace dxilc::lower::builtins {
namespace {

/// A function of constants is computed exactly, and not through its expansion, which would round at each step.
std::optional<Term> exactly(Builtin builtin, Term x, Term y) {
  const std::optional<double> first = x.real(), second = y.real();
  if (!first || !second)
    return std::nullopt;
  const std::array arguments{sema::Number::ofReal(*first), sema::Number::ofReal(*second)};
  return x.with(sema::foldLiteralBuiltin(builtin, Scalar::LiteralFloat, arguments)->real());
}

template <Builtin Function, Term (*Expansion)(Term)> Term exactOr(Term x) {
  const std::optional<Term> exact = exactly(Function, x, x);
  return exact ? *exact : Expansion(x);
}

Term absolute(Term x) { return x.isFloat() ? x.apply(Op::FAbs) : x.isSigned() ? largest(x, -x) : x; }
Term scaleByPowerOfTwo(Term x, Term exponent) { return exponent.apply(Op::Exp) * x; }
Term reciprocal(Term x) { return 1 / x; }
Term both(Term a, Term b) { return a & b; }
Term either(Term a, Term b) { return a | b; }

Term smoothStep(Term low, Term high, Term x) {
  const Term width = high - low;
  const Term t = ((x - low) / width).apply(Op::Saturate);
  return t * (t * (3 - t * 2));
}

Term signOf(Term x) {
  if (sema::isUnsignedInteger(x.scalar()))
    return unequal(x, 0).to(Scalar::Int);
  const Term positive = (x > 0).to(Scalar::Int);
  return positive - (x < 0).to(Scalar::Int);
}

Term angleOf(Term y, Term x) {
  const bool isFinite = std::isfinite(x.real().value_or(0)) && std::isfinite(y.real().value_or(0));
  const std::optional<Term> exact = isFinite ? exactly(Builtin::Atan2, y, x) : std::nullopt;
  return exact ? *exact : formulas::angleOf(y, x);
}

Term remainderOf(Term x, Term y) {
  const Term quotient = x / y;
  const Term isPositive = quotient >= -quotient;
  const Term fraction = quotient.apply(Op::FAbs).apply(Op::Frc);
  return choose(isPositive, fraction, -fraction) * y;
}

/// Whether x to this power is made by multiplying, which shows for a negative x. HLSL 2016 follows FXC.
bool multipliesOut(Language language, double exponent) {
  if (language > Language::Hlsl2016 || exponent != std::trunc(exponent) || std::abs(exponent) > 8)
    return exponent == 2;
  const auto magnitude = static_cast<u32>(std::abs(exponent));
  const int multiplications = static_cast<int>(std::bit_width(magnitude)) + std::popcount(magnitude) - 2;
  return multiplications <= (exponent < 0 ? 2 : 3);
}

/// As in DXC, `pow(-2, 3)` and `pow(0, 0)` have their value from mathematics if they are written so. At run time they
/// have none.
Term powerAsWritten(Term x, Term y) { return *exactly(Builtin::Pow, x, y); }

BuiltinResult raiseToPower(Call& call) {
  const auto isWritten = [&](u32 argument) { return call.expression(argument)->kind == sema::ExprKind::Constant; };
  return applyFormula(call, isWritten(0) && isWritten(1) && !sema::isLongVector(call.type(0)) ? powerAsWritten : power);
}

/// Before shader model 6.9, drivers only know the 32-bit forms of these tests.
Term classifyHalf(Op test, Term x) {
  if (x.scalar() == Scalar::Min16Float)
    return {x.context(), Scalar::Bool, x.to(Scalar::Float).apply(test).value()};
  constexpr u32 exponentBits = 0x7c00, magnitudeBits = 0x7fff;
  const Term bits = x.bitsAs(Scalar::UInt16);
  if (test == Op::IsNaN)
    return (bits & magnitudeBits) > exponentBits;
  if (test == Op::IsInf)
    return equal(bits & magnitudeBits, exponentBits);
  const Term exponent = bits & exponentBits;
  const Term isFinite = unequal(exponent, exponentBits);
  return test == Op::IsFinite ? isFinite : isFinite & unequal(exponent, 0);
}

BuiltinResult classify(Call& call) {
  if (sema::bitWidth(call.scalar(0)) != 16 || call.context.target().shaderModel.atLeast(6, 9))
    return componentwise(call);
  const Terms x(call, 0);
  return x.generate([&](u32 i) { return classifyHalf(call.rule.op, x[i]); });
}

BuiltinResult splitExponent(Call& call) {
  constexpr u32 exponentBits = 0x7f800000, fractionBits = 0x007fffff, oneHalf = 0x3f000000;
  const Terms x(call, 0);
  const auto unlessZero = [&](u32 i, Term bits) { return choose(unequal(x[i], 0), bits, bits.with(0.0)); };
  call.give(1, x.generate([&](u32 i) {
    return (unlessZero(i, (x[i].bitsAs(Scalar::Int) & exponentBits) - oneHalf) >> 23).to(Scalar::Float);
  }));
  return x.generate(
      [&](u32 i) { return unlessZero(i, (x[i].bitsAs(Scalar::Int) & fractionBits) | oneHalf).bitsAs(Scalar::Float); });
}

BuiltinResult splitWhole(Call& call) {
  const Terms x(call, 0);
  const Terms whole = x.map([&](u32 i) { return x[i].apply(Op::Round_z); });
  call.give(1, whole.values());
  return x.generate([&](u32 i) { return x[i] - whole[i]; });
}

BuiltinResult sineAndCosine(Call& call) {
  const Terms x(call, 0);
  call.give(1, x.generate([&](u32 i) { return x[i].apply(Op::Sin); }));
  call.give(2, x.generate([&](u32 i) { return x[i].apply(Op::Cos); }));
  return {};
}

/// all and any.
BuiltinResult reduceTruth(Call& call) {
  const Terms x(call, 0);
  if (sema::isLongVector(call.type(0)) && !areConstants(call.context, x.values())) {
    const Value truths = convert(call.context, packLanes(call.context, x.values()), call.scalar(0), Scalar::Bool);
    const Op reduce = call.rule.op == Op::And ? Op::VectorReduceAnd : Op::VectorReduceOr;
    return call.context.single(call.builder.dxil(reduce, call.builder.typeOf(truths), {truths}));
  }
  Value result = x[0].to(Scalar::Bool).value();
  for (u32 i = 1; i < x.size(); ++i)
    result = call.builder.binary(call.rule.op, result, x[i].to(Scalar::Bool).value());
  return call.context.single(result);
}

BuiltinResult selectSlots(Call& call) {
  const Values condition = call[0], ifTrue = call[1], ifFalse = call[2];
  return selectEach(call.context, call.resultType(), condition, ifTrue, ifFalse);
}

} // namespace

Term power(Term x, Term y) {
  const std::optional<double> base = x.real(), exponent = y.real();
  if (base > 0.0 && exponent && std::isfinite(*base) && std::isfinite(*exponent))
    return *exactly(Builtin::Pow, x, y);
  if (!exponent || !multipliesOut(x.context().options.language, *exponent))
    return formulas::power(x, y);
  const Term product = formulas::wholePower(x, static_cast<u32>(std::abs(*exponent)));
  return *exponent < 0 ? 1 / product : product;
}

Rule arithmeticRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::Acos: return {componentwise, Op::Acos};
  case Builtin::Asin: return {componentwise, Op::Asin};
  case Builtin::Atan: return {componentwise, Op::Atan};
  case Builtin::Ceil: return {componentwise, Op::Round_pi};
  case Builtin::Cos: return {componentwise, Op::Cos};
  case Builtin::Cosh: return {componentwise, Op::Hcos};
  case Builtin::Exp2: return {componentwise, Op::Exp};
  case Builtin::Floor: return {componentwise, Op::Round_ni};
  case Builtin::Fma: return {componentwise, Op::Fma};
  case Builtin::Frac: return {componentwise, Op::Frc};
  case Builtin::Log2: return {componentwise, Op::Log};
  case Builtin::Round: return {componentwise, Op::Round_ne};
  case Builtin::Rsqrt: return {componentwise, Op::Rsqrt};
  case Builtin::Saturate: return {componentwise, Op::Saturate};
  case Builtin::Sin: return {componentwise, Op::Sin};
  case Builtin::Sinh: return {componentwise, Op::Hsin};
  case Builtin::Sqrt: return {componentwise, Op::Sqrt};
  case Builtin::Tan: return {componentwise, Op::Tan};
  case Builtin::Tanh: return {componentwise, Op::Htan};
  case Builtin::Trunc: return {componentwise, Op::Round_z};
  case Builtin::IsFinite: return {classify, Op::IsFinite};
  case Builtin::IsInf: return {classify, Op::IsInf};
  case Builtin::IsNan: return {classify, Op::IsNaN};
  case Builtin::IsNormal: return {classify, Op::IsNormal};
  case Builtin::Abs: return {formula<absolute>};
  case Builtin::Atan2: return {formula<angleOf>};
  case Builtin::Clamp: return {formula<formulas::clamped<Term>>};
  case Builtin::Degrees: return {formula<formulas::toDegrees<Term>>};
  case Builtin::Exp: return {formula<exactOr<Builtin::Exp, formulas::exponential<Term>>>};
  case Builtin::Fmod: return {formula<remainderOf>};
  case Builtin::Ldexp: return {formula<scaleByPowerOfTwo>};
  case Builtin::Lerp: return {formula<formulas::interpolate<Term>>};
  case Builtin::Log: return {formula<exactOr<Builtin::Log, formulas::naturalLog<Term>>>};
  case Builtin::Log10: return {formula<exactOr<Builtin::Log10, formulas::decimalLog<Term>>>};
  case Builtin::Mad: return {formula<multiplyAdd>};
  case Builtin::Max: return {formula<largest>};
  case Builtin::Min: return {formula<smallest>};
  case Builtin::Pow: return {raiseToPower};
  case Builtin::Radians: return {formula<formulas::toRadians<Term>>};
  case Builtin::Rcp: return {formula<reciprocal>};
  case Builtin::Sign: return {formula<signOf>};
  case Builtin::SmoothStep: return {formula<smoothStep>};
  case Builtin::Step: return {formula<formulas::step<Term>>};
  case Builtin::Frexp: return {splitExponent};
  case Builtin::Modf: return {splitWhole};
  case Builtin::SinCos: return {sineAndCosine};
  case Builtin::All: return {reduceTruth, Op::And};
  case Builtin::Any: return {reduceTruth, Op::Or};
  case Builtin::And: return {formula<both>};
  case Builtin::Or: return {formula<either>};
  case Builtin::Select: return {selectSlots};
  default: return {};
  }
}

} // namespace dxilc::lower::builtins
