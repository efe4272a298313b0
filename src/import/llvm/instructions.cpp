#include "import/llvm/instructions.h"

#include "import/llvm/intrinsics.h"
#include "import/llvm/unsupported.h"

#include <llvm/IR/InstVisitor.h>
#include <llvm/IR/Operator.h>

namespace dxilc::llvm_import {
namespace {

Op binaryOpOf(llvm::Instruction::BinaryOps opcode) {
  using enum Op;
  constexpr std::array byOpcode{Add,  FAdd, Sub,  FSub, Mul,  FMul, DivU, DivS, FDiv,
                                RemU, RemS, FRem, Shl,  ShrU, ShrS, And,  Or,   Xor};
  static_assert(byOpcode.size() == llvm::Instruction::BinaryOpsEnd - llvm::Instruction::BinaryOpsBegin);
  return byOpcode[opcode - llvm::Instruction::BinaryOpsBegin];
}

/// Whether the fast-math flags leave the optimiser no freedom.
bool isPrecise(const llvm::Instruction& instruction) {
  if (!llvm::isa<llvm::FPMathOperator>(instruction) || llvm::isa<llvm::SelectInst, llvm::CastInst>(instruction))
    return false;
  const llvm::FastMathFlags flags = instruction.getFastMathFlags();
  return llvm::isa<llvm::FCmpInst>(instruction) ? !flags.noNaNs() : !flags.allowReassoc();
}

class Translator : public llvm::InstVisitor<Translator, Values> {
public:
  Translator(Context& context, Memory& memory)
      : context_(context), builder_(context.builder), integers_(context.integers), memory_(memory) {}

  static Values visitInstruction(llvm::Instruction&) { fail("this instruction has no meaning in DXIL"); }

  Values visitUnaryOperator(llvm::UnaryOperator& negation) {
    const Values operand = operandOf(negation, 0);
    return context_.generate(operand.size(), [&](u32 i) { return (-Real(context_, operand[i])).value(); });
  }

  Values visitBinaryOperator(llvm::BinaryOperator& binary) {
    const Op op = binaryOpOf(binary.getOpcode());
    if (op == Op::FRem && binary.getType()->getScalarType()->isDoubleTy())
      fail("DXIL has no remainder of doubles");
    const u32 width = binary.getType()->getScalarSizeInBits();
    return eachLanePair(binary, [&](Values left, Values right) {
      return op >= Op::FAdd ? context_.single(builder_.binary(op, left[0], right[0]))
                            : integers_.binary(op, {width, left}, {width, right}).parts;
    });
  }

  Values visitFCmpInst(llvm::FCmpInst& comparison) {
    const llvm::CmpInst::Predicate predicate = comparison.getPredicate();
    return eachLanePair(comparison, [&](Values left, Values right) {
      if (predicate == llvm::CmpInst::FCMP_FALSE || predicate == llvm::CmpInst::FCMP_TRUE)
        return context_.single(builder_.boolean(predicate == llvm::CmpInst::FCMP_TRUE));
      return context_.single(builder_.compare(static_cast<Predicate>(predicate), left[0], right[0]));
    });
  }

  Values visitICmpInst(llvm::ICmpInst& comparison) {
    const auto predicate = static_cast<Predicate>(comparison.getPredicate());
    const llvm::Type* type = comparison.getOperand(0)->getType();
    if (type->isPtrOrPtrVectorTy())
      return context_.single(comparePointers(comparison));
    const u32 width = type->getScalarSizeInBits();
    return eachLanePair(comparison, [&](Values left, Values right) {
      return context_.single(integers_.compare(predicate, {width, left}, {width, right}));
    });
  }

  Values visitSelectInst(llvm::SelectInst& select) {
    const Values conditions = operandOf(select, 0);
    const Origin& origin =
        select.getType()->isPointerTy() ? context_.pointers.originOf(&select) : context_.pointers.contained();
    const Values ifTrue = context_.valueFor(select.getTrueValue(), origin);
    const Values ifFalse = context_.valueFor(select.getFalseValue(), origin);
    return context_.generate(ifTrue.size(), [&](u32 i) {
      return builder_.select(conditions[i * conditions.size() / ifTrue.size()], ifTrue[i], ifFalse[i]);
    });
  }

  Values visitFreezeInst(llvm::FreezeInst& freeze) {
    const Values parts = operandOf(freeze, 0);
    return context_.generate(parts.size(), [&](u32 i) { return context_.frozen(parts[i]); });
  }

  Values visitAddrSpaceCastInst(llvm::AddrSpaceCastInst& cast) { return operandOf(cast, 0); }

  Values visitBitCastInst(llvm::BitCastInst& cast) {
    return integers_.reinterpret(context_.shapes.of(cast.getSrcTy()).leaves, operandOf(cast, 0),
                                 context_.shapes.of(cast.getDestTy()).leaves);
  }

  Values visitPtrToIntInst(llvm::PtrToIntInst& cast) {
    return integers_.resize(integers_.of(32, numberOf(cast.getPointerOperand())), cast.getType()->getScalarSizeInBits())
        .parts;
  }

  Values visitCastInst(llvm::CastInst& cast) {
    const Values operand = operandOf(cast, 0);
    const u32 lanes = laneCountOf(cast.getType());
    return context_.concatenate(lanes, [&](u32 i) { return convert(cast, laneOf(operand, lanes, i)); });
  }

  Values visitExtractElementInst(llvm::ExtractElementInst& extract) {
    const Values vector = operandOf(extract, 0);
    const u32 lanes = laneCountOf(extract.getVectorOperandType());
    const Value index = indexOf(extract.getIndexOperand());
    if (const std::optional<u64> known = builder_.constants().bitsOf(index))
      return laneOf(vector, lanes, *known < lanes ? static_cast<u32>(*known) : 0);
    Values chosen = laneOf(vector, lanes, 0);
    for (u32 i = 1; i < lanes; ++i)
      chosen = context_.select(isEqual(index, i), laneOf(vector, lanes, i), chosen);
    return chosen;
  }

  Values visitInsertElementInst(llvm::InsertElementInst& insert) {
    const Values vector = operandOf(insert, 0), element = containedOperand(insert);
    const u32 lanes = laneCountOf(insert.getType());
    const Value index = indexOf(insert.getOperand(2));
    if (const std::optional<u64> known = builder_.constants().bitsOf(index))
      return *known < lanes ? replaced(vector, *known * element.size(), element) : vector;
    return context_.concatenate(
        lanes, [&](u32 i) { return context_.select(isEqual(index, i), element, laneOf(vector, lanes, i)); });
  }

  Values visitShuffleVectorInst(llvm::ShuffleVectorInst& shuffle) {
    const std::array sources{operandOf(shuffle, 0), operandOf(shuffle, 1)};
    const u32 lanes = laneCountOf(shuffle.getOperand(0)->getType());
    const llvm::ArrayRef<int> mask = shuffle.getShuffleMask();
    return context_.concatenate(mask.size(), [&](u32 i) {
      return mask[i] < 0 ? context_.undefined(context_.shapes.of(shuffle.getType()).leaves.first(1))
                         : laneOf(sources[mask[i] / lanes], lanes, mask[i] % lanes);
    });
  }

  Values visitExtractValueInst(llvm::ExtractValueInst& extract) {
    return operandOf(extract, 0)
        .subspan(firstPartAt(extract.getOperand(0)->getType(), extract.getIndices()),
                 context_.shapes.of(extract.getType()).partCount());
  }

  Values visitInsertValueInst(llvm::InsertValueInst& insert) {
    const Values whole = operandOf(insert, 0);
    return replaced(whole, firstPartAt(insert.getType(), insert.getIndices()), containedOperand(insert));
  }

  Values visitAllocaInst(llvm::AllocaInst& variable) {
    return context_.arena.copy(Address::startOf(builder_, context_.pointers.originOf(&variable).roots[0]).parts());
  }

  Values visitGetElementPtrInst(llvm::GetElementPtrInst& gep) {
    const Displacement displacement = context_.pointers.displacementOf(llvm::cast<llvm::GEPOperator>(gep));
    if (displacement.terms.empty())
      return operandOf(gep, 0);
    Address address = context_.addressOf(gep.getPointerOperand());
    for (const Displacement::Term& term : displacement.terms) {
      Value count = integers_.resize(context_.integerOf(term.index), 32, true).value();
      if (term.zeros != 0)
        count = builder_.binary(Op::ShrS, count, builder_.int32(term.zeros));
      address = address.plus(builder_, count, term.scale);
    }
    return context_.arena.copy(address.parts());
  }

  Values visitLoadInst(llvm::LoadInst& load) { return memory_.load(load); }
  Values visitAtomicRMWInst(llvm::AtomicRMWInst& atomic) { return memory_.atomic(atomic); }
  Values visitAtomicCmpXchgInst(llvm::AtomicCmpXchgInst& exchange) { return memory_.compareExchange(exchange); }

  Values visitStoreInst(llvm::StoreInst& store) {
    memory_.store(store);
    return {};
  }

  Values visitFenceInst(llvm::FenceInst&) {
    const bool hasGroupshared = context_.entry.properties.stage == Stage::Compute;
    const u32 mode = ops::BarrierMode::UavFenceGlobal | (hasGroupshared ? ops::BarrierMode::GroupSharedFence : 0);
    context_.operation(Op::Barrier, {}, {builder_.int32(mode)});
    return {};
  }

  Values visitCallInst(llvm::CallInst& call) {
    if (const auto* transfer = llvm::dyn_cast<llvm::MemIntrinsic>(&call)) {
      memory_.transfer(*transfer);
      return {};
    }
    return translateIntrinsic(context_, call);
  }

private:
  Values operandOf(const llvm::Instruction& instruction, u32 position) {
    return context_.valueOf(instruction.getOperand(position));
  }
  Values containedOperand(const llvm::Instruction& insert) {
    return context_.valueFor(insert.getOperand(1), context_.pointers.contained());
  }
  Value indexOf(const llvm::Value* index) { return integers_.resize(context_.integerOf(index), 32).value(); }
  Value isEqual(Value index, u32 number) { return builder_.compare(Predicate::Eq, index, builder_.int32(number)); }

  template <class Combine> Values eachLanePair(const llvm::Instruction& instruction, Combine&& combine) {
    const Values left = operandOf(instruction, 0), right = operandOf(instruction, 1);
    const u32 lanes = laneCountOf(instruction.getType());
    return context_.concatenate(lanes, [&](u32 i) { return combine(laneOf(left, lanes, i), laneOf(right, lanes, i)); });
  }

  Values replaced(Values whole, size_t first, Values parts) {
    const std::span<Value> result = context_.arena.copy(whole);
    std::ranges::copy(parts, result.subspan(first).begin());
    return result;
  }

  u32 firstPartAt(llvm::Type* type, llvm::ArrayRef<unsigned> path) {
    u32 first = 0;
    for (const u32 index : path) {
      for (u32 i = 0; type->isStructTy() && i < index; ++i)
        first += context_.shapes.of(type->getStructElementType(i)).partCount();
      if (type->isArrayTy())
        first += index * context_.shapes.of(type->getArrayElementType()).partCount();
      type = type->getContainedType(type->isStructTy() ? index : 0);
    }
    return first;
  }

  Values convert(llvm::CastInst& cast, Values lane) {
    const Leaf &from = context_.shapes.laneOf(cast.getSrcTy()), &to = context_.shapes.laneOf(cast.getDestTy());
    const bool isSigned = llvm::isa<llvm::SExtInst, llvm::SIToFPInst, llvm::FPToSIInst>(cast);
    if (!from.isNumber() || !to.isNumber())
      return visitInstruction(cast);
    if (from.kind == Leaf::Integer && to.kind == Leaf::Integer)
      return integers_.resize({from.bits, lane}, to.bits, isSigned).parts;
    if (from.bits > 64 || to.bits > 64)
      fail("a conversion between a float and an integer of more than 64 bits is not supported");
    if (to.kind == Leaf::Integer) {
      const ir::Type holder = integers_.holderOf(std::max(to.bits, 2U));
      const Value whole = builder_.cast(isSigned ? Op::FloatToS : Op::FloatToU, lane[0], holder);
      return integers_.resize(integers_.of(holder.width(), whole), to.bits).parts;
    }
    const Op op = from.kind == Leaf::Integer ? (isSigned ? Op::SToFloat : Op::UToFloat)
                                             : (from.bits < to.bits ? Op::FExt : Op::FTrunc);
    const Value operand = isSigned ? integers_.signExtended({from.bits, lane}) : lane[0];
    return context_.single(builder_.cast(op, operand, context_.shapes.holderOf(to)));
  }

  /// A number for a pointer, from which those of others into the same root differ by their distance. Null is zero.
  Value numberOf(const llvm::Value* pointer) {
    constexpr u32 rootSpacing = 1U << 26;
    if (pointer->getType()->isVectorTy())
      fail("a vector of pointers cannot be compared or made into integers");
    const Address address = context_.addressOf(pointer);
    Value number = addScaled(builder_, address.offsetIn(builder_, 1), address.root, rootSpacing);
    for (const u32 root : context_.pointers.originOf(pointer).roots) {
      if (const Root& resource = context_.pointers.roots()[root]; resource.handle) {
        const Value element = builder_.select(isEqual(address.root, root), address.element[0], builder_.int32(0));
        const bool countsBytes = ResourceType::of(resource.handle).countsBytes();
        number = addScaled(builder_, number, element, countsBytes ? 1 : context_.shapes.sizeOf(resource.type));
      }
    }
    return number;
  }

  Value comparePointers(const llvm::ICmpInst& comparison) {
    const auto predicate = static_cast<Predicate>(comparison.getPredicate());
    const Value first = numberOf(comparison.getOperand(0));
    Value result = builder_.compare(predicate, first, numberOf(comparison.getOperand(1)));
    if (!comparison.isEquality())
      return result;
    const Values left = operandOf(comparison, 0), right = operandOf(comparison, 1);
    for (const u32 part : std::initializer_list<u32>{PointerPart::Root, PointerPart::Range, PointerPart::Index,
                                                     PointerPart::Element + 1, PointerPart::Element + 2})
      result = builder_.binary(predicate == Predicate::Eq ? Op::And : Op::Or, result,
                               builder_.compare(predicate, left[part], right[part]));
    return result;
  }

  Context& context_;
  ir::Builder& builder_;
  Integers& integers_;
  Memory& memory_;
};

} // namespace

Values translate(Context& context, Memory& memory, const llvm::Instruction& instruction) {
  ir::Body& body = context.builder.body();
  const u32 first = body.size();
  const Values parts = Translator(context, memory).visit(const_cast<llvm::Instruction&>(instruction));
  if (isPrecise(instruction))
    for (ir::Inst& inst : std::span(body.insts).subspan(first))
      inst.precise = inst.op != Op::Load && (inst.type.isFloat() || inst.op == Op::Compare);
  return parts;
}

} // namespace dxilc::llvm_import
