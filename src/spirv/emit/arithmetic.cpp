// The operations that work on each lane of a vector.

#include "spirv/emit/instructions.h"

#include <algorithm>

namespace dxilc::spirv {
namespace {

using ir::Predicate;

spv::Op instructionOf(Op op) {
  using enum spv::Op;
  switch (op) {
  case Op::Add: return OpIAdd;
  case Op::Sub: return OpISub;
  case Op::Mul: return OpIMul;
  case Op::DivU: return OpUDiv;
  case Op::DivS: return OpSDiv;
  case Op::RemU: return OpUMod;
  case Op::Shl: return OpShiftLeftLogical;
  case Op::ShrU: return OpShiftRightLogical;
  case Op::ShrS: return OpShiftRightArithmetic;
  case Op::And: return OpBitwiseAnd;
  case Op::Or: return OpBitwiseOr;
  case Op::Xor: return OpBitwiseXor;
  case Op::FAdd: return OpFAdd;
  case Op::FSub: return OpFSub;
  case Op::FMul: return OpFMul;
  case Op::FDiv: return OpFDiv;
  case Op::FRem: return OpFRem;
  case Op::Trunc:
  case Op::ZExt: return OpUConvert;
  case Op::SExt: return OpSConvert;
  case Op::FloatToU: return OpConvertFToU;
  case Op::FloatToS: return OpConvertFToS;
  case Op::UToFloat: return OpConvertUToF;
  case Op::SToFloat: return OpConvertSToF;
  case Op::FTrunc:
  case Op::FExt: return OpFConvert;
  case Op::Bitcast: return OpBitcast;
  case Op::IsNaN: return OpIsNan;
  case Op::IsInf: return OpIsInf;
  case Op::Bfrev: return OpBitReverse;
  case Op::Countbits: return OpBitCount;
  case Op::DerivX: return OpDPdx;
  case Op::DerivY: return OpDPdy;
  case Op::Fwidth: return OpFwidth;
  case Op::DerivCoarseX: return OpDPdxCoarse;
  case Op::DerivCoarseY: return OpDPdyCoarse;
  case Op::DerivFineX: return OpDPdxFine;
  case Op::DerivFineY: return OpDPdyFine;
  default: return OpNop;
  }
}

GLSLstd450 extendedInstructionOf(Op op) {
  switch (op) {
  case Op::FAbs: return GLSLstd450FAbs;
  case Op::Cos: return GLSLstd450Cos;
  case Op::Sin: return GLSLstd450Sin;
  case Op::Tan: return GLSLstd450Tan;
  case Op::Acos: return GLSLstd450Acos;
  case Op::Asin: return GLSLstd450Asin;
  case Op::Atan: return GLSLstd450Atan;
  case Op::Hcos: return GLSLstd450Cosh;
  case Op::Hsin: return GLSLstd450Sinh;
  case Op::Htan: return GLSLstd450Tanh;
  case Op::Exp: return GLSLstd450Exp2;
  case Op::Frc: return GLSLstd450Fract;
  case Op::Log: return GLSLstd450Log2;
  case Op::Sqrt: return GLSLstd450Sqrt;
  case Op::Rsqrt: return GLSLstd450InverseSqrt;
  case Op::Round_ne: return GLSLstd450RoundEven;
  case Op::Round_ni: return GLSLstd450Floor;
  case Op::Round_pi: return GLSLstd450Ceil;
  case Op::Round_z: return GLSLstd450Trunc;
  case Op::FirstbitLo: return GLSLstd450FindILsb;
  case Op::HighestBitU: return GLSLstd450FindUMsb;
  case Op::HighestBitS: return GLSLstd450FindSMsb;
  // HLSL's give the other operand for a NaN.
  case Op::FMax: return GLSLstd450NMax;
  case Op::FMin: return GLSLstd450NMin;
  case Op::FClamp: return GLSLstd450NClamp;
  case Op::IMax: return GLSLstd450SMax;
  case Op::IMin: return GLSLstd450SMin;
  case Op::IClamp: return GLSLstd450SClamp;
  case Op::UMax: return GLSLstd450UMax;
  case Op::UMin: return GLSLstd450UMin;
  case Op::UClamp: return GLSLstd450UClamp;
  case Op::FMad:
  case Op::Fma: return GLSLstd450Fma;
  case Op::Pow: return GLSLstd450Pow;
  case Op::NaturalExp: return GLSLstd450Exp;
  case Op::NaturalLog: return GLSLstd450Log;
  case Op::Atan2: return GLSLstd450Atan2;
  case Op::Lerp: return GLSLstd450FMix;
  case Op::Step: return GLSLstd450Step;
  case Op::SmoothStep: return GLSLstd450SmoothStep;
  case Op::FSign: return GLSLstd450FSign;
  case Op::ISign: return GLSLstd450SSign;
  case Op::IAbs: return GLSLstd450SAbs;
  default: return GLSLstd450Bad;
  }
}

spv::Op comparisonOf(Predicate predicate) {
  using enum spv::Op;
  constexpr std::array floats{OpNop,
                              OpFOrdEqual,
                              OpFOrdGreaterThan,
                              OpFOrdGreaterThanEqual,
                              OpFOrdLessThan,
                              OpFOrdLessThanEqual,
                              OpFOrdNotEqual,
                              OpNop,
                              OpNop,
                              OpFUnordEqual,
                              OpFUnordGreaterThan,
                              OpFUnordGreaterThanEqual,
                              OpFUnordLessThan,
                              OpFUnordLessThanEqual,
                              OpFUnordNotEqual};
  constexpr std::array integers{OpIEqual,    OpINotEqual,      OpUGreaterThan, OpUGreaterThanEqual,
                                OpULessThan, OpULessThanEqual, OpSGreaterThan, OpSGreaterThanEqual,
                                OpSLessThan, OpSLessThanEqual};
  return ops::comparesIntegers(predicate) ? integers[wordOf(predicate) - wordOf(Predicate::Eq)]
                                          : floats[wordOf(predicate)];
}

class ArithmeticWriter {
public:
  ArithmeticWriter(Code& code, const Pack& pack)
      : code_(code), pack_(pack), inst_(code.body.insts[pack.members[0]]),
        from_(code.writer.module.typeOf(code.body, code.body.operand(inst_, 0))),
        type_(code.declarations.typeOf(inst_.type, pack.size)) {}

  void run() {
    const Id result = from_ == ir::Scalar::Bool ? onBools() : onNumbers();
    if (inst_.relaxed)
      code_.writer.decorate(result, spv::Decoration::RelaxedPrecision);
    if (inst_.precise && inst_.type.isFloat() && (ir::isBinary(inst_.op) || inst_.op == Op::FMad))
      code_.writer.decorate(result, spv::Decoration::NoContraction);
    code_.values.defineLanes(pack_.lanes(), {result, type_});
  }

private:
  Id any(u32 position) const {
    const auto lanes = pack_.column(code_.body, position);
    return code_.values.any(asSpan(lanes));
  }
  /// Of the result's type.
  Id exact(u32 position) const {
    const auto lanes = pack_.column(code_.body, position);
    return code_.values.gather(asSpan(lanes), type_);
  }
  /// The operand, if every lane has the same.
  Value shared(u32 position) const {
    const auto lanes = pack_.column(code_.body, position);
    return std::cmp_equal(std::ranges::count(lanes, lanes[0]), pack_.size) ? lanes[0] : Value();
  }
  Value numberOf(ir::Type type, double number) const {
    ir::Constants& constants = code_.writer.module.constants;
    return type.isFloat() ? constants.ofFloat(type, number) : constants.ofBits(type, static_cast<i64>(number));
  }
  Id splat(ir::Type type, double number) const {
    const SmallVector<Value, 4> lanes(pack_.size, numberOf(type, number));
    return code_.values.any(asSpan(lanes));
  }
  Id apply(spv::Op op, const Operands& operands) const { return code_.writer.compute(op, type_, operands); }

  Id onBools() const {
    using enum spv::Op;
    switch (inst_.op) {
    case Op::Select:
      return apply(OpSelect,
                   {shared(0) && code_.writer.targets(4) ? code_.values.any(shared(0)) : any(0), exact(1), exact(2)});
    case Op::And: return apply(OpLogicalAnd, {any(0), any(1)});
    case Op::Or: return apply(OpLogicalOr, {any(0), any(1)});
    case Op::Xor:
      return shared(1) == numberOf(from_, 1) ? apply(OpLogicalNot, {any(0)})
                                             : apply(OpLogicalNotEqual, {any(0), any(1)});
    case Op::ZExt:
    case Op::UToFloat: return apply(OpSelect, {any(0), splat(inst_.type, 1), splat(inst_.type, 0)});
    case Op::SExt:
    case Op::SToFloat: return apply(OpSelect, {any(0), splat(inst_.type, -1), splat(inst_.type, 0)});
    case Op::Compare: return compareBools();
    default: code_.writer.fail("SPIR-V has nothing for '{}' of bools", ir::nameOf(inst_.op));
    }
  }

  Id compareBools() const {
    using enum spv::Op;
    if (inst_.predicate() == Predicate::Eq || inst_.predicate() == Predicate::Ne)
      return apply(inst_.predicate() == Predicate::Eq ? OpLogicalEqual : OpLogicalNotEqual, {any(0), any(1)});
    const auto widened = [&](u32 position) {
      constexpr ir::Scalar word = ir::Scalar::I32;
      const Declared type = code_.declarations.typeOf(word, pack_.size);
      return code_.writer.compute(OpSelect, type, {any(position), splat(word, -1), splat(word, 0)});
    };
    return apply(comparisonOf(inst_.predicate()), {widened(0), widened(1)});
  }

  Id compareNumbers() const {
    using enum spv::Op;
    if (const spv::Op op = comparisonOf(inst_.predicate()); op != OpNop)
      return apply(op, {any(0), any(1)});
    const Id isUnordered = apply(OpLogicalOr, {apply(OpIsNan, {any(0)}), apply(OpIsNan, {any(1)})});
    return inst_.predicate() == Predicate::FUnordered ? isUnordered : apply(OpLogicalNot, {isUnordered});
  }

  /// Zero unless the operands allow a shorter instruction, or SPIR-V has none that fits.
  Id specialForm() const {
    using enum spv::Op;
    switch (inst_.op) {
    case Op::Compare: return compareNumbers();
    case Op::Sub: return shared(0) == numberOf(from_, 0) ? apply(OpSNegate, {any(1)}) : 0;
    case Op::FSub: return shared(0) == numberOf(from_, -0.0) ? apply(OpFNegate, {any(1)}) : 0;
    case Op::Xor: return shared(1) == numberOf(from_, -1) ? apply(OpNot, {any(0)}) : 0;
    case Op::FMul:
      for (const u32 scale : {1U, 0U})
        if (pack_.size > 1 && shared(scale))
          return apply(OpVectorTimesScalar, {any(1 - scale), code_.values.any(shared(scale))});
      return 0;
    case Op::DivU:
    case Op::RemU: return apply(instructionOf(inst_.op), {exact(0), exact(1)});
    case Op::Bfrev: return apply(OpBitReverse, {exact(0)});
    // Vulkan leaves OpSRem undefined for negative operands.
    case Op::RemS: return apply(OpISub, {any(0), apply(OpIMul, {apply(OpSDiv, {any(0), any(1)}), any(1)})});
    case Op::Saturate: return code_.extended(GLSLstd450NClamp, type_, {any(0), splat(from_, 0), splat(from_, 1)});
    case Op::IsFinite:
      return apply(OpLogicalNot, {apply(OpLogicalOr, {apply(OpIsNan, {any(0)}), apply(OpIsInf, {any(0)})})});
    default: return 0;
    }
  }

  Id onNumbers() const {
    if (const Id special = specialForm())
      return special;
    Operands operands;
    for (u32 position = 0; position < inst_.operandCount; ++position)
      operands.push_back(any(position));
    if (const spv::Op op = instructionOf(inst_.op); op != spv::Op::OpNop)
      return apply(op, operands);
    const GLSLstd450 instruction = extendedInstructionOf(inst_.op);
    if (instruction == GLSLstd450Bad)
      code_.writer.fail("SPIR-V has nothing for the operation '{}'", ir::nameOf(inst_.op));
    return code_.extended(instruction, type_, operands);
  }

  Code& code_;
  const Pack& pack_;
  const ir::Inst& inst_;
  /// Of the first operand.
  ir::Type from_;
  Declared type_;
};

} // namespace

void writeArithmetic(Code& code, const Pack& pack) { ArithmeticWriter(code, pack).run(); }

} // namespace dxilc::spirv
