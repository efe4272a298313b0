#include "spirv/emit/instructions.h"

namespace dxilc::spirv {
namespace {

void decorateResult(Code& code, const ir::Inst& inst, Id result) {
  if (inst.precise)
    code.writer.decorate(result, spv::Decoration::NoContraction);
}

void writeDot(Code& code, u32 at) {
  const ir::Inst& inst = code.body.insts[at];
  const Values operands = code.body.operandsOf(inst);
  const Declared type = code.declarations.typeOf(inst.type);
  const size_t half = operands.size() / 2;
  const Id dot = code.writer.compute(spv::Op::OpDot, type,
                                     {code.values.any(operands.first(half)), code.values.any(operands.last(half))});
  decorateResult(code, inst, dot);
  code.values.define(at, {dot, type});
}

void writeStreamOperation(Code& code, const ir::Inst& inst) {
  if (code.bitsOf(code.body.operand(inst, 0)) != u64{0})
    code.writer.fail("for Vulkan, a geometry shader can write only to its first stream");
  code.writer.perform(inst.op == Op::EmitStream ? spv::Op::OpEmitVertex : spv::Op::OpEndPrimitive);
}

/// Of what a Native's form says, only the notes apply to each use.
Operands operandsOfNative(Code& code, const ir::Declaration& form, Values rest) {
  Operands operands;
  for (const ir::Word word : form.words) {
    const Values taken = rest.first(code.declarations.operandCountOf(word));
    rest = rest.subspan(taken.size());
    switch (word.kind) {
    case ir::Word::Id: operands.push_back(code.writer.idOf(word.id())); break;
    case ir::Word::Scalars: operands.push_back(code.values.gather(taken, word.id())); break;
    case ir::Word::Pointer: operands.push_back(addressOf(code, taken[0], taken.subspan(1)).id); break;
    case ir::Word::Descriptor: operands.push_back(loadDescriptor(code, taken[0]).id); break;
    default: operands.push_back(word.value);
    }
  }
  return operands;
}

} // namespace

Code::Code(Writer& output, const ir::Body& source)
    : writer(output), declarations(output.declarations), body(source), values(output, source),
      usedFields(source.size()) {
  for (const ir::Inst& inst : body.insts)
    if (inst.op == Op::Extract)
      usedFields[body.operand(inst, 0).index()] |= 1U << std::min(inst.immediate, 31U);
}

Id Code::extended(GLSLstd450 instruction, Declared type, const Operands& operands) {
  Operands all{writer.idOf(declarations.instructionSet(ops::glslInstructions)), wordOf(instruction)};
  all.insert(all.end(), operands.begin(), operands.end());
  return writer.compute(spv::Op::OpExtInst, type, all);
}

void writeNative(Code& code, u32 at) {
  using enum spv::Op;
  const ir::Inst& inst = code.body.insts[at];
  const ir::Declaration& form = code.declarations[Declared{inst.immediate}];
  code.writer.requireStage(form);
  const Operands operands = operandsOfNative(code, form, code.body.operandsOf(inst));
  Id result = 0;
  if (form.op == OpCopyObject && form.notes.empty())
    result = operands[0];
  else if (form.type == Declared::None && form.op != OpNop)
    code.writer.perform(form.op, operands);
  else if (form.op != OpNop)
    result = code.writer.compute(form.op, form.type, operands);
  code.values.define(at, {result, form.type});
  code.writer.writeNotes(result, form.notes);
  if (form.op >= OpVectorTimesMatrix && form.op <= OpMatrixTimesMatrix)
    decorateResult(code, inst, result);
  if (form.op >= OpAtomicLoad && form.op <= OpAtomicXor && inst.type == ir::Scalar::I64)
    code.writer.require(Capability::Int64Atomics);
}

void writeInstruction(Code& code, const Pack& pack) {
  const u32 at = pack.members[0];
  const Op op = code.body.insts[at].op;
  if ((ir::effectsOf(op) & ops::Derivative) != 0)
    code.writer.requireStage(ops::info(ops::Opcode::DerivCoarseX).stages & ~ops::stageBit(Stage::Library),
                             "a derivative");
  if (isComponentwise(op))
    writeArithmetic(code, pack);
  else if (op == Op::Extract)
    code.values.defineExtract(at);
  else if (ir::isNative(op))
    writeNative(code, at);
  else if (op >= Op::Dot2 && op <= Op::Dot4)
    writeDot(code, at);
  else if (op == Op::EmitStream || op == Op::CutStream)
    writeStreamOperation(code, code.body.insts[at]);
  else if (!writeMemoryAccess(code, at) && !writeResourceAccess(code, at))
    code.writer.fail("SPIR-V has nothing for the operation '{}'", ir::nameOf(op));
}

} // namespace dxilc::spirv
