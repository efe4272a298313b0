#include "dxil/module/assembly/words.h"
#include "dxil/module/assembly/writer.h"

namespace dxilc::dxil::assembly {
namespace {

using OperandList = std::span<const ValueId>;

void writeCall(Writer& writer, const Instruction& call, OperandList arguments) {
  const Module& module = writer.module;
  if (kindOf(call.callee()) == ValueKind::Function)
    writeCallingConvention(writer, module.function(call.callee()).callingConvention);
  writer.writeAttributes(call.attributes, Attribute::ofResult);
  const TypeId signature = module[writer.typeOf(call.callee())].element;
  writer.write(" ", module[signature].variadic ? signature : call.type, " ", call.callee(), "(");
  u32 slot = Attribute::ofFirstParameter;
  writer.writeList(arguments, [&](ValueId argument) {
    writer.write(writer.typeOf(argument));
    writer.writeAttributes(call.attributes, slot++);
    writer.write(" ", argument);
  });
  writer.write(")");
  const u32 group = (*writer.slots)[call.attributes];
  writer.writeIf(group != noSlot, " #", group);
}

void writePhi(Writer& writer, const Instruction& phi, OperandList operands) {
  writer.write(" ", phi.type, " ");
  for (size_t i = 0; i < operands.size(); i += 2)
    writer.write(i == 0 ? "[ " : ", [ ", operands[i], ", ", operands[i + 1], " ]");
}

void writeSwitch(Writer& writer, OperandList operands) {
  writer.write(" ", TypedList{operands.first(2)}, " [");
  for (size_t i = 2; i < operands.size(); i += 2)
    writer.write("\n    ", TypedList{operands.subspan(i, 2)});
  writer.write("\n  ]");
}

void writeAlloca(Writer& writer, const Instruction& alloca, ValueId count) {
  writer.write(alloca.flags & flag::inAlloca ? " inalloca " : " ", alloca.sourceType());
  writer.writeIf(writer.typeOf(count) != TypeId::I32 || writer.module.integerValue(count) != 1, ", ", Typed{count});
}

void writeMemoryAccess(Writer& writer, const Instruction& access, OperandList operands) {
  const Opcode opcode = access.opcode;
  writer.writeIf((opcode == Opcode::Load || opcode == Opcode::Store) && access.ordering != Ordering::NotAtomic,
                 " atomic");
  writer.writeIf(access.flags & flag::weak, " weak");
  writer.writeIf(access.flags & flag::isVolatile, " volatile");
  writer.writeIf(opcode == Opcode::AtomicRmw, " ", spellingOf(atomicOps, access.atomicOp));
  writer.writeIf(opcode == Opcode::Load, " ", access.type, ",");
  if (opcode == Opcode::Store)
    writer.write(" ", Typed{operands[1]}, ", ", Typed{operands[0]});
  else if (opcode != Opcode::Fence)
    writer.write(" ", TypedList{operands});
  writer.writeIf(access.flags & flag::singleThread, " singlethread");
  for (const Ordering ordering : {access.ordering, access.failureOrdering})
    writer.writeIf(ordering != Ordering::NotAtomic, " ", spellingOf(orderings, ordering));
}

void writeOperands(Writer& writer, const Instruction& instruction, OperandList operands) {
  const Opcode opcode = instruction.opcode;
  if (isCast(opcode))
    return writer.write(" ", Typed{operands[0]}, " to ", instruction.type);
  const bool isPair = isBinary(opcode) || opcode == Opcode::ICmp || opcode == Opcode::FCmp;
  if (isPair && writer.typeOf(operands[0]) == writer.typeOf(operands[1]))
    return writer.write(" ", Typed{operands[0]}, ", ", operands[1]);
  switch (opcode) {
  case Opcode::Call: return writeCall(writer, instruction, operands);
  case Opcode::Phi: return writePhi(writer, instruction, operands);
  case Opcode::Switch: return writeSwitch(writer, operands);
  case Opcode::Alloca: return writeAlloca(writer, instruction, operands[0]);
  case Opcode::GetElementPtr: return writer.write(" ", instruction.sourceType(), ", ", TypedList{operands});
  case Opcode::VaArg: return writer.write(" ", Typed{operands[0]}, ", ", instruction.type);
  case Opcode::Load:
  case Opcode::Store:
  case Opcode::Fence:
  case Opcode::CmpXchg:
  case Opcode::AtomicRmw: return writeMemoryAccess(writer, instruction, operands);
  case Opcode::Unreachable: return;
  default: return writer.write(operands.empty() ? " void" : " ", TypedList{operands});
  }
}

} // namespace

void writeCallingConvention(Writer& writer, u32 convention) {
  const std::string_view word = spellingOf(callingConventions, convention);
  if (word.empty())
    writer.write(" cc", convention);
  else
    writer.writeIf(convention != 0, " ", word);
}

void writeInstruction(Writer& writer, u32 index) {
  const Instruction& instruction = writer.function->instructions[index];
  writer.writeIf(instruction.type != TypeId::Void, makeValue(ValueKind::Instruction, index), " = ");
  if (instruction.opcode == Opcode::Call && instruction.flags != 0)
    writer.write(instruction.flags & flag::mustTail ? "musttail " : "tail ");
  writer.write(nameOf(instruction.opcode));
  writer.writeModifiers(instruction.opcode, instruction.flags, instruction.predicate);
  writeOperands(writer, instruction, writer.function->operands(instruction));
  writer.writeIf(instruction.alignmentCode != 0, ", align ", instruction.alignment());
}

} // namespace dxilc::dxil::assembly
