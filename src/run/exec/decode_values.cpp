#include "run/exec/error.h"
#include "run/exec/function_decoder.h"
#include "run/exec/handlers.h"
#include "run/exec/shader.h"

namespace dxilc::exec {
namespace {

[[noreturn]] void refuseOperands() { refuse("the operands of an instruction do not fit its type"); }

} // namespace

Registers FunctionDecoder::findValue(dxil::ValueId value) {
  if (kindOf(value) == dxil::ValueKind::Instruction)
    return values_[indexOf(value)];
  if (kindOf(value) != dxil::ValueKind::Argument)
    return builder_.globalValue(value);
  return indexOf(value) < arguments_.size() ? arguments_[indexOf(value)] : Registers();
}

Registers FunctionDecoder::valueOf(dxil::ValueId value) {
  const Registers registers = findValue(value);
  if (registers.empty())
    refuse("a value is used before it is defined");
  return registers;
}

Register FunctionDecoder::scalarValueOf(dxil::ValueId value) { return valueOf(value)[0]; }

Registers FunctionDecoder::decodeValue(const Instruction& instruction, Operands operands) {
  using enum dxil::Opcode;
  switch (instruction.opcode) {
  case BitCast:
  case AddrSpaceCast: return decodeBitCast(instruction, operands[0]);
  case ExtractValue:
    return extract(valueOf(operands[0]), firstFieldAt(typeOf(operands[0]), operands.subspan(1)),
                   builder_.fieldsOf(instruction.type).size());
  case InsertValue:
    return insert(valueOf(operands[0]), firstFieldAt(instruction.type, operands.subspan(2)), valueOf(operands[1]));
  case ExtractElement: return decodeExtractElement(instruction, operands);
  case InsertElement: return decodeInsertElement(instruction, operands);
  case ShuffleVector: return decodeShuffle(operands);
  case Alloca: return decodeAlloca(instruction, constantArgument(operands[0]));
  case GetElementPtr: return decodeAddress(instruction, operands);
  case Load: return decodeLoad(instruction, operands[0]);
  case Store: decodeStore(operands[0], operands[1]); return {};
  case AtomicRmw:
  case CmpXchg: return decodeAtomic(instruction, operands);
  case Fence: return {};
  default: return decodeArithmetic(instruction, operands);
  }
}

/// Makes a step for each scalar of the result. An operand that is one scalar serves them all.
Registers FunctionDecoder::componentwise(Handler run, dxil::TypeId type, std::span<const Registers> operands,
                                         Scalar operandType, u64 immediate) {
  const Registers results = builder_.newRegisters(type);
  std::vector<Register> in(operands.size());
  for (size_t i = 0; i < results.size(); ++i) {
    std::ranges::transform(operands, in.begin(),
                           [&](Registers operand) { return extract(operand, operand.size() == 1 ? 0 : i, 1)[0]; });
    builder_.add(run, in, results.subspan(i, 1), builder_.fieldsOf(type)[i].type, operandType, immediate);
  }
  return results;
}

Registers FunctionDecoder::withRounding(Registers results, dxil::TypeId type) {
  std::vector<Register> rounded;
  for (size_t i = 0; i < results.size(); ++i)
    rounded.push_back(builder_.rounded(results[i], builder_.fieldsOf(type)[i].type));
  return builder_.save(rounded);
}

Registers FunctionDecoder::decodeArithmetic(const Instruction& instruction, Operands operands) {
  const dxil::Opcode opcode = instruction.opcode;
  const bool compares = opcode == dxil::Opcode::ICmp || opcode == dxil::Opcode::FCmp;
  const Handler run = compares ? comparisonHandler(instruction.predicate) : instructionHandler(opcode);
  if (!run)
    refuse("DXIL has no such '{}' instruction", nameOf(opcode));
  std::vector<Registers> in;
  for (const dxil::ValueId operand : operands)
    in.push_back(valueOf(operand));
  const Registers results =
      componentwise(run, instruction.type, in, scalarTypeOf(operands[0]), static_cast<u8>(instruction.predicate));
  return isBinary(opcode) || opcode == dxil::Opcode::FPTrunc ? withRounding(results, instruction.type) : results;
}

/// Registers hold bits, so a cast only renames them.
Registers FunctionDecoder::decodeBitCast(const Instruction& instruction, dxil::ValueId source) {
  const Registers registers = valueOf(source);
  const Scalar type = builder_.firstScalarOf(instruction.type);
  if (registers.size() != builder_.fieldsOf(instruction.type).size() || widthOf(type) != widthOf(scalarTypeOf(source)))
    refuse("a bitcast changes the number or the width of its lanes");
  if (isFloat(type))
    for (const Register each : registers)
      builder_.markAsFloat(each);
  return registers;
}

size_t FunctionDecoder::firstFieldAt(dxil::TypeId type, Operands path) {
  size_t first = 0;
  for (const dxil::ValueId literal : path) {
    const dxil::TypeId member = module_.memberType(type, indexOf(literal));
    if (member == dxil::TypeId::None)
      refuseOperands();
    if (module_[type].isSequence())
      first += indexOf(literal) * builder_.fieldsOf(member).size();
    else
      for (const dxil::TypeId earlier : module_[type].members.first(indexOf(literal)))
        first += builder_.fieldsOf(earlier).size();
    type = member;
  }
  return first;
}

Registers FunctionDecoder::extract(Registers aggregate, size_t first, size_t count) {
  if (first + count > aggregate.size())
    refuseOperands();
  return aggregate.subspan(first, count);
}

Registers FunctionDecoder::insert(Registers aggregate, size_t first, Registers part) {
  if (first + part.size() > aggregate.size())
    refuseOperands();
  std::vector<Register> result(aggregate.begin(), aggregate.end());
  std::ranges::copy(part, result.begin() + first);
  return builder_.save(result);
}

Registers FunctionDecoder::decodeExtractElement(const Instruction& instruction, Operands operands) {
  const Registers vector = valueOf(operands[0]);
  if (const u64 index = module_.integerValue(operands[1]).value_or(vector.size()); index < vector.size())
    return vector.subspan(index, 1);
  return whole(pickElement, instruction.type, std::array{valueOf(operands[1]).first(1), vector}, Scalar::I32);
}

Registers FunctionDecoder::decodeInsertElement(const Instruction& instruction, Operands operands) {
  const Registers vector = valueOf(operands[0]);
  if (const u64 index = module_.integerValue(operands[2]).value_or(vector.size()); index < vector.size())
    return insert(vector, index, valueOf(operands[1]));
  std::vector<Register> isChosen;
  for (size_t i = 0; i < vector.size(); ++i) {
    isChosen.push_back(builder_.newRegister(Scalar::Bool));
    builder_.add(comparisonHandler(dxil::Predicate::Eq), std::array{scalarValueOf(operands[2]), builder_.constant(i)},
                 {&isChosen.back(), 1}, Scalar::Bool, Scalar::I64);
  }
  return componentwise(instructionHandler(dxil::Opcode::Select), instruction.type,
                       std::array{Registers(isChosen), valueOf(operands[1]), vector}, Scalar::Bool);
}

Registers FunctionDecoder::decodeShuffle(Operands operands) {
  const Registers first = valueOf(operands[0]);
  const Registers second = valueOf(operands[1]);
  std::vector<Register> result;
  for (const std::optional<u64> index : builder_.bitsOf(operands[2])) {
    if (!index)
      result.push_back(builder_.constant(0, true));
    else
      result.push_back(*index < first.size() ? first[*index]
                                             : extract(second, static_cast<u32>(*index - first.size()), 1)[0]);
  }
  return builder_.save(result);
}

Registers FunctionDecoder::decodeAlloca(const Instruction& instruction, u64 count) {
  if (count != 1)
    refuse("an alloca makes {} objects, where DXIL allows one", count);
  const u64 size = builder_.layout.allocSize(instruction.sourceType());
  return builder_.save(std::array{builder_.constant(builder_.newObject(Space::Private, size))});
}

Registers FunctionDecoder::decodeAddress(const Instruction& instruction, Operands operands) {
  const AddressTerms terms(builder_, instruction.sourceType(), operands.subspan(1));
  Register pointer = scalarValueOf(operands[0]);
  const auto advance = [&](Register index, Scalar indexType, u64 stride) {
    const Register result = builder_.newRegister(Scalar::I64);
    builder_.add(advancePointer, std::array{pointer, index}, {&result, 1}, Scalar::I64, indexType, stride);
    pointer = result;
  };
  for (const auto& [index, stride] : terms.scaled)
    advance(scalarValueOf(index), scalarTypeOf(index), stride);
  if (terms.constant != 0)
    advance(builder_.constant(1), Scalar::I64, terms.constant);
  return builder_.save({&pointer, 1});
}

bool FunctionDecoder::isGroupShared(dxil::ValueId pointer) const {
  return module_[typeOf(pointer)].addressSpace == dxil::address_space::groupShared;
}

Registers FunctionDecoder::decodeLoad(const Instruction& instruction, dxil::ValueId pointer) {
  ++builder_.block().events[isGroupShared(pointer) ? Event::GroupSharedLoad : Event::LocalLoad];
  const Registers results = builder_.newRegisters(instruction.type);
  for (size_t i = 0; i < results.size(); ++i) {
    const Field field = builder_.fieldsOf(instruction.type)[i];
    builder_.add(loadMemory, valueOf(pointer), results.subspan(i, 1), field.type, field.type, field.offset);
  }
  return results;
}

void FunctionDecoder::decodeStore(dxil::ValueId pointer, dxil::ValueId value) {
  ++builder_.block().events[isGroupShared(pointer) ? Event::GroupSharedStore : Event::LocalStore];
  const std::vector<Field>& fields = builder_.fieldsOf(typeOf(value));
  for (size_t i = 0; i < fields.size(); ++i)
    builder_.add(storeMemory, std::array{scalarValueOf(pointer), extract(valueOf(value), i, 1)[0]}, {}, fields[i].type,
                 fields[i].type, fields[i].offset);
}

Registers FunctionDecoder::decodeAtomic(const Instruction& instruction, Operands operands) {
  if (builder_.fieldsOf(instruction.type).empty())
    refuseOperands();
  ++builder_.block().events[Event::Atomic];
  std::vector<Registers> in;
  for (const dxil::ValueId operand : operands)
    in.push_back(valueOf(operand));
  return whole(instruction.opcode == dxil::Opcode::AtomicRmw ? atomicUpdateMemory : compareExchangeMemory,
               instruction.type, in, Scalar::I64, static_cast<u8>(instruction.atomicOp));
}

} // namespace dxilc::exec
