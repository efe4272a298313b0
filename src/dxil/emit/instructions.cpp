#include "dxil/emit/instructions.h"

#include "base/small_vector.h"

#include <cassert>

namespace dxilc::emit {
namespace {

using dxil::TypeId;
using dxil::ValueId;
using ir::Op;

/// For an arithmetic operation or a conversion.
dxil::Opcode llvmOpcodeOf(Op op) {
  using enum dxil::Opcode;
  static constexpr dxil::Opcode binary[] = {Add,  Sub, Mul, UDiv, SDiv, URem, SRem, Shl,  LShr,
                                            AShr, And, Or,  Xor,  FAdd, FSub, FMul, FDiv, FRem};
  static constexpr dxil::Opcode casts[] = {Trunc, ZExt, SExt, FPToUI, FPToSI, UIToFP, SIToFP, FPTrunc, FPExt, BitCast};
  const auto distance = [](Op first, Op last) { return static_cast<u32>(last) - static_cast<u32>(first); };
  static_assert(std::size(binary) == distance(Op::Add, Op::FRem) + 1 &&
                std::size(casts) == distance(Op::Trunc, Op::Bitcast) + 1);
  return isBinary(op) ? binary[distance(Op::Add, op)] : casts[distance(Op::Trunc, op)];
}

bool takesWordPair(Op op) {
  return op == Op::AnnotateHandle || op == Op::AnnotateNodeHandle || op == Op::AnnotateNodeRecordHandle;
}

} // namespace

void InstructionWriter::writePrologue() {
  SmallVector<const ir::Inst*, 32> afterAllocas;
  for (const ir::Inst& inst : code_.body.insts) {
    if (inst.op == Op::Declare)
      memory_.prepare(inst.object());
    else if (inst.op == Op::Handle
                 ? handles_.isFixed(inst)
                 : inst.op == Op::Load && code_.source[inst.object()].storage == ir::Storage::MeshPayload)
      afterAllocas.push_back(&inst);
  }
  handles_.passed.prepare(code_);
  memory_.receive(parameters_);
  for (const ir::Inst* inst : afterAllocas) {
    code_.loc = inst->loc;
    if (inst->op == Op::Handle)
      handles_.write(*inst);
    else
      memory_.prepare(inst->object());
  }
}

void InstructionWriter::writeRun(u32 begin, u32 end) {
  for (u32 index = begin; index < end; ++index) {
    const ir::Inst& inst = code_.body.insts[index];
    code_.loc = inst.loc;
    code_.define(index, write(inst));
  }
}

ValueId InstructionWriter::write(const ir::Inst& inst) {
  if (isDxil(inst.op))
    return ops::info(opcodeOf(inst.op)).hasOpenTypes ? writeOpenOperation(inst) : writeOperation(inst);
  // Braces fix the order in which constants are made, and so the bytes of the output.
  const auto operand = [&](u32 position) { return code_.operand(inst, position); };
  const auto plain = [&](dxil::Opcode opcode, u8 flags = 0) {
    return dxil::Instruction{.opcode = opcode, .flags = flags, .type = code_.declarations.typeOf(inst.type)};
  };
  if (isBinary(inst.op))
    return code_.add(plain(llvmOpcodeOf(inst.op), inst.op >= Op::FAdd ? mathFlagsOf(inst) : 0),
                     {operand(0), operand(1)});
  if (isCast(inst.op))
    return code_.add(plain(llvmOpcodeOf(inst.op)), {operand(0)});
  switch (inst.op) {
  case Op::Compare: {
    // A fast comparison may take it that there is no NaN.
    const bool looksForNaN = isOnlyMeantForNaN(inst.predicate()) || operand(0) == operand(1);
    dxil::Instruction compare = comparesIntegers(inst.predicate())
                                    ? plain(dxil::Opcode::ICmp)
                                    : plain(dxil::Opcode::FCmp, looksForNaN ? 0 : mathFlagsOf(inst));
    compare.predicate = inst.predicate();
    return code_.add(compare, {operand(0), operand(1)});
  }
  case Op::Select: return code_.add(plain(dxil::Opcode::Select), {operand(0), operand(1), operand(2)});
  case Op::Extract:
    return code_.add(plain(dxil::Opcode::ExtractValue),
                     {operand(0), makeValue(dxil::ValueKind::Literal, inst.immediate)});
  case Op::ExtractLane:
    return code_.add(plain(dxil::Opcode::ExtractElement), {operand(0), code_.module.int32(inst.immediate)});
  case Op::MakeVector: return writeVector(inst);
  case Op::Load: return handles_.passed.receive(code_, inst, memory_.write(inst));
  case Op::Store:
  case Op::Atomic:
  case Op::CompareExchange: return memory_.write(inst);
  case Op::Handle: return handles_.write(inst);
  case Op::Argument: return makeValue(dxil::ValueKind::Argument, inst.immediate);
  case Op::Call: return writeCall(inst);
  default: assert(inst.type == ir::Scalar::Void && "the optimiser leaves no other value"); return ValueId::None;
  }
}

ValueId InstructionWriter::writeOperation(const ir::Inst& inst) {
  assert(inst.operandCount <= CodeWriter::maxOperands);
  std::array<ValueId, CodeWriter::maxOperands + 1> arguments;
  TypeId overload = code_.declarations.typeOf(inst.overload());
  size_t count = 1;
  for (const ir::Value operand : code_.body.operandsOf(inst)) {
    arguments[count++] = argumentOf(operand);
    if (operand.isObject())
      overload = code_.typeOf(arguments[count - 1]);
  }
  // The IR holds these structs of two words as one 64-bit constant.
  if (takesWordPair(inst.op)) {
    const u64 words = code_.source.constants[code_.body.operand(inst, 1)].bits;
    arguments[2] = code_.declarations.wordPair(ops::info(opcodeOf(inst.op)).parameters[1].type, static_cast<u32>(words),
                                               static_cast<u32>(words >> 32));
  }
  const ValueId call = code_.callOperation(opcodeOf(inst.op), overload, {arguments.data(), count});
  if (isPrecise(inst) && inst.overload().isFloat() && inst.type != ir::Scalar::Void)
    code_.mark(call, dxil::AttachmentKind::Precise);
  return call;
}

ValueId InstructionWriter::writeOpenOperation(const ir::Inst& inst) {
  SmallVector<ValueId> arguments{code_.module.int32(numberOf(opcodeOf(inst.op)))};
  SmallVector<TypeId> types{TypeId::I32};
  for (const ir::Value operand : code_.body.operandsOf(inst)) {
    arguments.push_back(operand.isObject() ? memory_.pointerToFirst(ir::ObjectId{operand.index()})
                                           : code_.valueOf(operand));
    types.push_back(code_.typeOf(arguments.back()));
  }
  const TypeId result = code_.declarations.typeOf(inst.type);
  return code_.call(code_.declarations.openOperation(opcodeOf(inst.op), result, asSpan(types)), asSpan(arguments));
}

ValueId InstructionWriter::writeCall(const ir::Inst& inst) {
  const auto callee = static_cast<ir::FunctionId>(inst.immediate);
  SmallVector<ValueId> arguments;
  ValueId resultPointer = ValueId::None;
  for (u32 position = 0; position < inst.operandCount; ++position) {
    const ValueId argument = argumentOf(code_.body.operand(inst, position));
    const ir::Parameter::Passing passing = code_.source[callee].parameters[position].passing;
    if (passing == ir::Parameter::ResultCopy)
      resultPointer = argument;
    else
      arguments.push_back(passing == ir::Parameter::Copy ? memory_.load(argument) : argument);
  }
  const ValueId call = code_.call(code_.declarations.function(callee), asSpan(arguments));
  return resultPointer == ValueId::None ? call : memory_.store(resultPointer, call);
}

ValueId InstructionWriter::writeReturn() {
  if (parameters_.empty() || parameters_.back().passing != ir::Parameter::ResultCopy)
    return code_.ret();
  return code_.ret(memory_.load(memory_.pointerTo(parameters_.back().object)));
}

/// Starts from a constant that has the constant lanes.
ValueId InstructionWriter::writeVector(const ir::Inst& inst) {
  const ir::Values lanes = code_.body.operandsOf(inst);
  const ValueId undefined = code_.module.undef(code_.declarations.typeOf(inst.type.scalar()));
  SmallVector<ValueId, 16> constants;
  for (const ir::Value lane : lanes)
    constants.push_back(lane.isConstant() ? code_.valueOf(lane) : undefined);
  ValueId vector = code_.module.aggregate(code_.declarations.typeOf(inst.type), asSpan(constants));
  for (u32 lane = 0; lane < lanes.size(); ++lane) {
    if (lanes[lane].isInst())
      vector = code_.insertElement(vector, code_.valueOf(lanes[lane]), code_.module.int32(lane));
  }
  return vector;
}

} // namespace dxilc::emit
