#include "dxil/module/bitcode/writer.h"

namespace dxilc::dxil::bitcode {
namespace {

class FunctionWriter {
public:
  FunctionWriter(Writer& writer, const Function& function)
      : writer_(writer), module_(writer.module), numbers_(writer.numbers), out_(writer.out), shared_(writer.shared),
        function_(function), next_(numbers_.firstInstructionNumber()) {}

  void write() {
    out_.enterBlock(BlockId::Function, 4, SharedAbbreviations::forFunctions);
    out_.push(function_.blocks.size());
    out_.record(InstructionCode::DeclareBlocks);
    writeConstants(writer_, numbers_.functionConstants(), ConstantScope::Function);
    writeLocalMetadata();
    for (u32 index = 0; index < function_.instructions.size(); ++index) {
      const Instruction& instruction = function_.instructions[index];
      writeInstruction(instruction, function_.operands(instruction));
      writeDebugLocation(function_.debugLocation(index));
      next_ += instruction.type != TypeId::Void;
    }
    writeNames();
    writeAttachments();
    out_.exitBlock();
  }

private:
  using Operands = std::span<const ValueId>;

  u32 typeNumberOf(ValueId value) const { return numbers_[module_.typeOf(function_, value)]; }

  /// The distance wraps around for a value that comes later.
  void pushValue(ValueId value) { out_.push(next_ - numbers_[value]); }

  /// Returns whether the type could be left out, which abbreviations need.
  bool pushTyped(ValueId value) {
    const u32 number = numbers_[value];
    out_.push(next_ - number);
    if (number >= next_)
      out_.push(typeNumberOf(value));
    return number < next_;
  }

  void pushScope(const Instruction& instruction) { out_.push(!(instruction.flags & flag::singleThread)); }

  void writeInstruction(const Instruction& instruction, Operands operands) {
    if (isBinary(instruction.opcode))
      return writeBinary(instruction, operands);
    if (isCast(instruction.opcode))
      return writeCast(instruction, operands[0]);
    switch (instruction.opcode) {
    case Opcode::Call: return writeCall(instruction, operands);
    case Opcode::ExtractValue: return writeAggregateAccess(InstructionCode::ExtractValue, operands);
    case Opcode::InsertValue: return writeAggregateAccess(InstructionCode::InsertValue, operands);
    case Opcode::ExtractElement: return writeAggregateAccess(InstructionCode::ExtractElement, operands);
    case Opcode::InsertElement: return writePairAnd(InstructionCode::InsertElement, operands, operands[2]);
    case Opcode::Select: return writePairAnd(InstructionCode::Select, operands.subspan(1), operands[0]);
    case Opcode::ShuffleVector: return writePairAnd(InstructionCode::ShuffleVector, operands, operands[2]);
    case Opcode::ICmp:
    case Opcode::FCmp: return writeCompare(instruction, operands);
    case Opcode::Phi: return writePhi(instruction, operands);
    case Opcode::Ret: return writeRet(operands);
    case Opcode::Br: return writeBranch(operands);
    case Opcode::Switch: return writeSwitch(operands);
    case Opcode::Alloca: return writeAlloca(instruction, operands[0]);
    case Opcode::GetElementPtr: return writeGep(instruction, operands);
    case Opcode::Load:
    case Opcode::Store: return writeLoadOrStore(instruction, operands);
    case Opcode::AtomicRmw: return writeAtomicRmw(instruction, operands);
    case Opcode::CmpXchg: return writeCmpXchg(instruction, operands);
    case Opcode::Fence: return writeFence(instruction);
    case Opcode::VaArg: return writeVaArg(instruction, operands[0]);
    default: return out_.record(InstructionCode::Unreachable, shared_.unreachable);
    }
  }

  void writeBinary(const Instruction& instruction, Operands operands) {
    const bool abbreviated = pushTyped(operands[0]);
    pushValue(operands[1]);
    out_.push(binaryCodeOf(instruction.opcode));
    if (instruction.flags != 0)
      out_.push(instruction.flags);
    const Abbreviation& abbreviation = instruction.flags != 0 ? shared_.binaryWithFlags : shared_.binary;
    out_.record(InstructionCode::Binary, abbreviated ? abbreviation : unabbreviated);
  }

  void writeCast(const Instruction& instruction, ValueId operand) {
    const bool abbreviated = pushTyped(operand);
    out_.push(numbers_[instruction.type], castCodeOf(instruction.opcode));
    out_.record(InstructionCode::Cast, abbreviated ? shared_.cast : unabbreviated);
  }

  void writeCall(const Instruction& instruction, Operands arguments) {
    const ValueId callee = instruction.callee();
    const TypeId type = module_[module_.typeOf(function_, callee)].element;
    const u64 convention = kindOf(callee) == ValueKind::Function ? module_.function(callee).callingConvention : 0;
    const u64 tail =
        (instruction.flags & flag::tail ? callIsTail : 0) | (instruction.flags & flag::mustTail ? callMustTail : 0);
    out_.push(numbers_[instruction.attributes], convention << 1 | tail | callHasType, numbers_[type]);
    pushTyped(callee);
    const size_t fixedCount = module_[type].members.size();
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (i < fixedCount)
        pushValue(arguments[i]);
      else
        pushTyped(arguments[i]);
    }
    out_.record(InstructionCode::Call);
  }

  void writeAggregateAccess(u32 code, Operands operands) {
    for (const ValueId operand : operands) {
      if (kindOf(operand) == ValueKind::Literal)
        out_.push(indexOf(operand));
      else
        pushTyped(operand);
    }
    out_.record(code);
  }

  void pushPair(Operands operands) {
    pushTyped(operands[0]);
    pushValue(operands[1]);
  }

  void writePairAnd(u32 code, Operands pair, ValueId third) {
    pushPair(pair);
    pushTyped(third);
    out_.record(code);
  }

  void writeCompare(const Instruction& instruction, Operands operands) {
    pushPair(operands);
    out_.push(instruction.predicate);
    if (instruction.flags != 0)
      out_.push(instruction.flags);
    out_.record(InstructionCode::Compare);
  }

  void writePhi(const Instruction& instruction, Operands operands) {
    out_.push(numbers_[instruction.type]);
    for (size_t i = 0; i < operands.size(); i += 2)
      out_.push(encodeSigned(i64{next_} - numbers_[operands[i]]), indexOf(operands[i + 1]));
    out_.record(InstructionCode::Phi);
  }

  void writeRet(Operands operands) {
    if (operands.empty())
      return out_.record(InstructionCode::Ret, shared_.retVoid);
    const bool abbreviated = pushTyped(operands[0]);
    out_.record(InstructionCode::Ret, abbreviated ? shared_.retValue : unabbreviated);
  }

  void writeBranch(Operands operands) {
    if (operands.size() == 1) {
      out_.push(indexOf(operands[0]));
    } else {
      out_.push(indexOf(operands[1]), indexOf(operands[2]));
      pushValue(operands[0]);
    }
    out_.record(InstructionCode::Br);
  }

  void writeSwitch(Operands operands) {
    out_.push(typeNumberOf(operands[0]));
    pushValue(operands[0]);
    for (const ValueId operand : operands.subspan(1))
      out_.push(numbers_[operand]);
    out_.record(InstructionCode::Switch);
  }

  void writeAlloca(const Instruction& instruction, ValueId count) {
    const u64 inAlloca = instruction.flags & flag::inAlloca ? allocaInAlloca : 0;
    out_.push(numbers_[instruction.sourceType()], typeNumberOf(count), numbers_[count],
              instruction.alignmentCode | inAlloca | allocaHasValueType);
    out_.record(InstructionCode::Alloca);
  }

  void writeGep(const Instruction& instruction, Operands operands) {
    out_.push(instruction.flags & flag::inBounds, numbers_[instruction.sourceType()]);
    for (const ValueId operand : operands)
      pushTyped(operand);
    out_.record(InstructionCode::Gep, shared_.gep);
  }

  void writeLoadOrStore(const Instruction& instruction, Operands operands) {
    const bool isLoad = instruction.opcode == Opcode::Load;
    const bool abbreviated = pushTyped(operands[0]) && isLoad;
    if (isLoad)
      out_.push(numbers_[instruction.type]);
    else
      pushTyped(operands[1]);
    out_.push(instruction.alignmentCode, instruction.flags & flag::isVolatile);
    if (instruction.ordering == Ordering::NotAtomic)
      return out_.record(isLoad ? InstructionCode::Load : InstructionCode::Store,
                         abbreviated ? shared_.load : unabbreviated);
    out_.push(instruction.ordering);
    pushScope(instruction);
    out_.record(isLoad ? InstructionCode::AtomicLoad : InstructionCode::AtomicStore);
  }

  void writeAtomicRmw(const Instruction& instruction, Operands operands) {
    pushPair(operands);
    out_.push(instruction.atomicOp, instruction.flags & flag::isVolatile, instruction.ordering);
    pushScope(instruction);
    out_.record(InstructionCode::AtomicRmw);
  }

  void writeCmpXchg(const Instruction& instruction, Operands operands) {
    pushTyped(operands[0]);
    pushPair(operands.subspan(1));
    out_.push(instruction.flags & flag::isVolatile, instruction.ordering);
    pushScope(instruction);
    out_.push(instruction.failureOrdering, (instruction.flags & flag::weak) != 0);
    out_.record(InstructionCode::CmpXchg);
  }

  void writeFence(const Instruction& instruction) {
    out_.push(instruction.ordering);
    pushScope(instruction);
    out_.record(InstructionCode::Fence);
  }

  void writeVaArg(const Instruction& instruction, ValueId list) {
    out_.push(typeNumberOf(list));
    pushValue(list);
    out_.push(numbers_[instruction.type]);
    out_.record(InstructionCode::VaArg);
  }

  void writeDebugLocation(const DebugLocation& location) {
    if (location.scope == MetadataId::Null)
      return;
    if (location == lastLocation_)
      return out_.record(InstructionCode::SameDebugLocation);
    lastLocation_ = location;
    out_.push(location.line, location.column, numbers_[location.scope], numbers_[location.inlinedAt]);
    out_.record(InstructionCode::DebugLocation);
  }

  void writeLocalMetadata() {
    if (numbers_.functionMetadata().empty())
      return;
    out_.enterBlock(BlockId::Metadata, 3);
    for (const MetadataId node : numbers_.functionMetadata()) {
      out_.push(typeNumberOf(module_[node].value), numbers_[module_[node].value]);
      out_.record(MetadataCode::Value);
    }
    out_.exitBlock();
  }

  void writeNames() {
    if (function_.names.empty())
      return;
    out_.enterBlock(BlockId::Symbols, 4, SharedAbbreviations::forSymbols);
    for (const ValueName& entry : function_.names) {
      const u32 code = kindOf(entry.value) == ValueKind::Block ? SymbolCode::Block : SymbolCode::Value;
      writeSymbol(writer_, code, numbers_[entry.value], entry.name);
    }
    out_.exitBlock();
  }

  void writeAttachments() {
    const std::vector<Attachment>& attachments = function_.attachments;
    out_.enterBlock(BlockId::Attachments, 3);
    for (size_t i = 0; i < attachments.size(); ++i) {
      if (out_.operandCount() == 0)
        out_.push(attachments[i].instruction);
      out_.push(attachments[i].kind, numbers_[attachments[i].node] - 1);
      if (i + 1 == attachments.size() || attachments[i + 1].instruction != attachments[i].instruction)
        out_.record(MetadataCode::Attachment);
    }
    out_.exitBlock();
  }

  Writer& writer_;
  const Module& module_;
  const Numbering& numbers_;
  BitWriter& out_;
  const SharedAbbreviations& shared_;
  const Function& function_;
  /// The number that the next result gets.
  u32 next_;
  DebugLocation lastLocation_;
};

} // namespace

void writeFunction(Writer& writer, u32 index) {
  writer.numbers.enterFunction(index);
  FunctionWriter(writer, writer.module.functions[index]).write();
}

} // namespace dxilc::dxil::bitcode
