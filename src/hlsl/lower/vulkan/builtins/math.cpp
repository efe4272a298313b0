// The arithmetic that SPIR-V has an instruction for, and DXIL has not.

#include "hlsl/lower/core/builtins/formula.h"
#include "hlsl/lower/vulkan/builtins/rules.h"

namespace dxilc::lower::vulkan {

using builtins::formula;
using builtins::Term;
using builtins::Terms;

namespace {

template <Op Operation> Term unary(Term x) { return x.apply(Operation); }
template <Op Operation> Term binary(Term a, Term b) { return a.apply(Operation, b); }
template <Op Operation> Term ternary(Term a, Term b, Term c) { return a.apply(Operation, b, c); }

template <auto Formula> BuiltinResult unlessConstant(Call& call) {
  return takesConstants(call) ? bySharedRule(call) : formula<Formula>(call);
}

Term absoluteValue(Term x) { return x.isFloat() ? x.apply(Op::FAbs) : x.isSigned() ? x.apply(Op::IAbs) : x; }
Term clamp(Term x, Term low, Term high) {
  return x.apply(x.isFloat() ? Op::FClamp : x.isSigned() ? Op::IClamp : Op::UClamp, low, high);
}
Term remainder(Term x, Term y) { return x.combine(sema::BinaryOp::Remainder, y); }
Term sign(Term x) {
  return (x.isFloat() ? x.apply(Op::FSign) : x.isSigned() ? x.apply(Op::ISign) : unequal(x, 0)).to(Scalar::Int);
}
Term raise(Term x, Term y) { return y.real() == 2.0 ? x * x : x.apply(Op::Pow, y); }

Term isNormalNumber(Term x) {
  const bool isHalf = x.scalar() == Scalar::Half;
  const Term bits = x.bitsAs(isHalf ? Scalar::UInt16 : Scalar::UInt);
  const double exponentBits = isHalf ? 0x7c00 : 0x7f800000;
  const Term exponent = bits & exponentBits;
  const Term isFinite = unequal(exponent, exponentBits);
  return isFinite & unequal(exponent, 0);
}

Values emitAtPrecisionOf(Native& instruction, Scalar scalar) {
  if (sema::isMinPrecision(scalar))
    instruction.form().decorate({spv::Decoration::RelaxedPrecision});
  return instruction.emit();
}

/// The rule's mode is the instruction of GLSL.std.450.
BuiltinResult onVectors(Call& call) {
  const Type* first = call.type(0);
  if (takesConstants(call) || first->components() == 1)
    return bySharedRule(call);
  Native instruction(call.context, static_cast<GLSLstd450>(call.rule.mode), spirvTypeOf(call, call.resultType()));
  for (u32 i = 0; i < call.count(); ++i)
    appendArgument(instruction, call, i);
  return emitAtPrecisionOf(instruction, first->scalar);
}

/// SPIR-V has each matrix transposed, so the operands change places.
BuiltinResult multiplyMatrices(Call& call) {
  const Type *left = call.type(0), *right = call.type(1);
  const auto isVector = [](const Type* type) { return type->is(TypeKind::Vector) && type->columns > 1; };
  const bool hasInstruction =
      isTrueMatrix(left) ? isTrueMatrix(right) || isVector(right) : isVector(left) && isTrueMatrix(right);
  if (!hasInstruction || !sema::isFloat(left->scalar) || takesConstants(call))
    return bySharedRule(call);
  Native product(call.context,
                 isVector(left)    ? spv::Op::OpMatrixTimesVector
                 : isVector(right) ? spv::Op::OpVectorTimesMatrix
                                   : spv::Op::OpMatrixTimesMatrix,
                 spirvTypeOf(call, call.resultType()));
  appendArgument(product, call, 1);
  appendArgument(product, call, 0);
  return emitAtPrecisionOf(product, left->scalar);
}

BuiltinResult reduceBools(Call& call) {
  const Values x = call[0];
  if (x.size() < 3 || x.size() > 4 || std::ranges::any_of(x, &Value::isConstant))
    return bySharedRule(call);
  const Values truths = convert(call.context, x, call.scalar(0), Scalar::Bool);
  return Native(call.context, static_cast<spv::Op>(call.rule.mode), vectorOf(call.context, ir::Scalar::Bool))
      .value(truths)
      .emit();
}

BuiltinResult fractionAndExponent(Call& call) {
  Context& context = call.context;
  const Declared pair = abiOf(call.context)
                            .declarations.intern({spv::Op::OpTypeStruct,
                                                  {},
                                                  {vectorOf(context, ir::Scalar::F32),
                                                   spirvTypeOf(call, context.types.scalar(Scalar::Int))}});
  const Values x = call[0];
  const std::span<Value> fractions = context.allocate(x.size()), exponents = context.allocate(x.size());
  for (size_t i = 0; i < x.size(); ++i) {
    const Values parts = Native(context, GLSLstd450FrexpStruct, pair).value(x[i]).emit();
    fractions[i] = parts[0];
    exponents[i] = convert(context, parts[1], Scalar::Int, Scalar::Float);
  }
  call.give(1, exponents);
  return Values(fractions);
}

} // namespace

Rule mathRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::Abs: return {formula<absoluteValue>};
  case Builtin::Clamp: return {formula<clamp>};
  case Builtin::Fmod: return {formula<remainder>};
  case Builtin::Sign: return {formula<sign>};
  case Builtin::Atan2: return {unlessConstant<binary<Op::Atan2>>};
  case Builtin::Exp: return {unlessConstant<unary<Op::NaturalExp>>};
  case Builtin::Log: return {unlessConstant<unary<Op::NaturalLog>>};
  case Builtin::Pow: return {unlessConstant<raise>};
  case Builtin::Lerp: return {formula<ternary<Op::Lerp>>};
  case Builtin::SmoothStep: return {formula<ternary<Op::SmoothStep>>};
  case Builtin::Step: return {formula<binary<Op::Step>>};
  case Builtin::Frexp: return {fractionAndExponent};
  case Builtin::IsFinite: return {builtins::componentwise, Op::IsFinite};
  case Builtin::IsInf: return {builtins::componentwise, Op::IsInf};
  case Builtin::IsNan: return {builtins::componentwise, Op::IsNaN};
  case Builtin::IsNormal: return {formula<isNormalNumber>};
  case Builtin::All: return {reduceBools, Op::Nop, spv::Op::OpAll};
  case Builtin::Any: return {reduceBools, Op::Nop, spv::Op::OpAny};
  case Builtin::Cross: return {onVectors, Op::Nop, GLSLstd450Cross};
  case Builtin::Determinant: return {onVectors, Op::Nop, GLSLstd450Determinant};
  case Builtin::Distance: return {onVectors, Op::Nop, GLSLstd450Distance};
  case Builtin::FaceForward: return {onVectors, Op::Nop, GLSLstd450FaceForward};
  case Builtin::Length: return {onVectors, Op::Nop, GLSLstd450Length};
  case Builtin::Normalize: return {onVectors, Op::Nop, GLSLstd450Normalize};
  case Builtin::Reflect: return {onVectors, Op::Nop, GLSLstd450Reflect};
  case Builtin::Refract: return {onVectors, Op::Nop, GLSLstd450Refract};
  case Builtin::Mul: return {multiplyMatrices};
  default: return {};
  }
}

} // namespace dxilc::lower::vulkan
