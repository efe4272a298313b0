#include "base/format.h"
#include "dxil/module/bitcode/reader.h"

#include <utility>

namespace dxilc::dxil::bitcode {
namespace {

/// Until the end of a body, an operand of kind None holds the number of a value that was not yet defined.
class FunctionReader {
public:
  FunctionReader(Reader& reader, Function& function)
      : reader_(reader), in_(reader.in), module_(reader.module), values_(reader.values), function_(function) {}

  void read() {
    const size_t moduleValueCount = values_.size();
    const size_t argumentCount = module_[function_.valueType].members.size();
    for (u32 index = 0; index < argumentCount; ++index)
      values_.push_back(makeValue(ValueKind::Argument, index));
    for (BitReader::Entry entry; (entry = in_.next()) != BitReader::Entry::End;) {
      if (entry == BitReader::Entry::Record)
        readRecord();
      else
        readInnerBlock();
    }
    finish();
    values_.resize(moduleValueCount);
    reader_.retiredMetadataCount += reader_.metadataCount() - reader_.moduleMetadataCount;
  }

private:
  void readInnerBlock() {
    switch (in_.block()) {
    case BlockId::Constants: in_.enterBlock(); return readConstants(reader_);
    case BlockId::Metadata: in_.enterBlock(); return readMetadata(reader_, &localNodes_);
    case BlockId::Symbols: in_.enterBlock(); return readNames();
    case BlockId::Attachments: in_.enterBlock(); return readAttachments();
    default: return in_.skipBlock();
    }
  }

  void readRecord() {
    switch (in_.code()) {
    case InstructionCode::DeclareBlocks:
      blockCount_ = std::max(blockCount_, in_.takeBelow(maxValueIndex, "the number of blocks"));
      return;
    case InstructionCode::DebugLocation: lastLocation_ = takeDebugLocation(); [[fallthrough]];
    case InstructionCode::SameDebugLocation:
      if (function_.instructions.empty())
        in_.fail("a debug location has no instruction");
      function_.debugLocations.resize(function_.instructions.size());
      function_.debugLocations.back() = lastLocation_;
      return;
    default: return readInstruction();
    }
  }

  void readInstruction() {
    const auto index = static_cast<u32>(function_.instructions.size());
    if (index == maxValueIndex)
      in_.fail("a function has too many instructions");
    const auto firstOperand = static_cast<u32>(function_.operandPool.size());
    Instruction& instruction = function_.instructions.emplace_back(takeInstruction());
    instruction.firstOperand = firstOperand;
    instruction.operandCount = static_cast<u32>(function_.operandPool.size()) - firstOperand;
    if (instruction.type != TypeId::Void)
      values_.push_back(makeValue(ValueKind::Instruction, index));
    if (isTerminator(instruction.opcode))
      function_.blocks.push_back({std::exchange(blockStart_, index + 1), index + 1});
  }

  Instruction takeInstruction() {
    switch (in_.code()) {
    case InstructionCode::Call: return takeCall();
    case InstructionCode::Binary: return takeBinary();
    case InstructionCode::ExtractValue: return takeExtractValue();
    case InstructionCode::InsertValue: return takeInsertValue();
    case InstructionCode::Cast: return takeCast();
    case InstructionCode::Compare: return takeCompare();
    case InstructionCode::Select: return takeSelect();
    case InstructionCode::Phi: return takePhi();
    case InstructionCode::ExtractElement: return takeExtractElement();
    case InstructionCode::InsertElement: return takeInsertElement();
    case InstructionCode::ShuffleVector: return takeShuffleVector();
    case InstructionCode::Ret: return takeRet();
    case InstructionCode::Br: return takeBranch();
    case InstructionCode::Switch: return takeSwitch();
    case InstructionCode::Unreachable: return {.opcode = Opcode::Unreachable};
    case InstructionCode::Alloca: return takeAlloca();
    case InstructionCode::Gep: return takeGep();
    case InstructionCode::Load:
    case InstructionCode::AtomicLoad: return takeLoad();
    case InstructionCode::Store:
    case InstructionCode::AtomicStore: return takeStore();
    case InstructionCode::AtomicRmw: return takeAtomicRmw();
    case InstructionCode::CmpXchg: return takeCmpXchg();
    case InstructionCode::Fence: return withOrdering({.opcode = Opcode::Fence});
    case InstructionCode::VaArg: return takeVaArg();
    default: in_.fail(fmt::format("DXIL has no instruction with code {}", in_.code()));
    }
  }

  // Operands

  void add(ValueId operand) { function_.operandPool.push_back(operand); }

  ValueId valueOrPlaceholder(u64 number) {
    if (number < values_.size())
      return values_[number];
    if (number > maxValueIndex)
      in_.failOutOfRange("the value", number);
    hasPlaceholders_ = true;
    return makeValue(ValueKind::None, static_cast<u32>(number));
  }

  u32 takeNumber() { return static_cast<u32>(values_.size() - in_.take()); }
  void takeOperand() { add(valueOrPlaceholder(takeNumber())); }

  /// Takes an operand that is followed by its type if it is not yet defined.
  TypeId takeTypedOperand() {
    takeOperand();
    const ValueId operand = function_.operandPool.back();
    if (kindOf(operand) != ValueKind::None)
      return module_.typeOf(function_, operand);
    return promisedTypes_.emplace_back(operand, reader_.takeValueType()).second;
  }

  TypeId takePair() {
    const TypeId type = takeTypedOperand();
    takeOperand();
    return type;
  }

  ValueId blockAt(u64 number) const {
    if (number >= blockCount_)
      in_.failOutOfRange("the block", number);
    return makeValue(ValueKind::Block, static_cast<u32>(number));
  }
  void takeBlock() { add(blockAt(in_.take())); }

  TypeId expect(TypeId type, TypeKind kind, std::string_view message) const {
    if (module_[type].kind != kind)
      in_.fail(message);
    return module_[type].element;
  }

  /// Puts the operand that was taken last before the `count` that came before it.
  void moveLastBefore(std::ptrdiff_t count) {
    const auto end = function_.operandPool.end();
    std::rotate(end - count - 1, end - 1, end);
  }

  // Computation

  Instruction takeCall() {
    Instruction call{.opcode = Opcode::Call, .attributes = reader_.takeAttributes()};
    const u64 convention = in_.take();
    call.flags = (convention & callIsTail ? flag::tail : 0) | (convention & callMustTail ? flag::mustTail : 0);
    const TypeId statedType = convention & callHasType ? reader_.takeType() : TypeId::None;
    const TypeId calleeType = expect(takeTypedOperand(), TypeKind::Pointer, "a callee is not a pointer");
    call.type = expect(calleeType, TypeKind::Function, "a callee is not a function");
    if (statedType != TypeId::None && statedType != calleeType)
      in_.fail("a call's type is not its callee's");
    call.subject = static_cast<u32>(function_.operandPool.back());
    function_.operandPool.pop_back();

    const Type& signature = module_[calleeType];
    for (const TypeId parameter : signature.members) {
      if (parameter == TypeId::Metadata)
        add(makeValue(ValueKind::Metadata, indexOf(reader_.metadataAt(takeNumber()))));
      else if (parameter == TypeId::Label)
        takeBlock();
      else
        takeOperand();
    }
    while (signature.variadic && in_.remaining() != 0)
      takeTypedOperand();
    if (in_.remaining() != 0)
      in_.fail("a call has too many arguments");
    return call;
  }

  u8 takeFlags() { return static_cast<u8>(in_.takeOr(0) & flag::fast); }

  Instruction takeBinary() {
    const TypeId type = takePair();
    return {.opcode = reader_.takeBinaryOpcode(type), .flags = takeFlags(), .type = type};
  }

  Instruction takeCast() {
    takeTypedOperand();
    const TypeId type = reader_.takeValueType();
    return {.opcode = reader_.takeCastOpcode(), .type = type};
  }

  Instruction takeCompare() {
    const TypeId type = module_.comparisonType(takePair());
    const Predicate predicate = reader_.takePredicate();
    const Opcode opcode = comparesIntegers(predicate) ? Opcode::ICmp : Opcode::FCmp;
    return {.opcode = opcode, .flags = takeFlags(), .predicate = predicate, .type = type};
  }

  Instruction takeSelect() {
    const TypeId type = takePair();
    takeTypedOperand();
    moveLastBefore(2);
    return {.opcode = Opcode::Select, .type = type};
  }

  Instruction takePhi() {
    const TypeId type = reader_.takeValueType();
    while (in_.remaining() != 0) {
      add(valueOrPlaceholder(static_cast<u32>(values_.size() - decodeSigned(in_.take()))));
      takeBlock();
    }
    return {.opcode = Opcode::Phi, .type = type};
  }

  /// Returns the type that they select.
  TypeId takeLiteralIndices(TypeId type) {
    do {
      const Type& aggregate = module_[type];
      const u64 count = aggregate.kind == TypeKind::Array    ? aggregate.count
                        : aggregate.kind == TypeKind::Struct ? aggregate.members.size()
                                                             : 0;
      const u64 index = in_.takeBelow(std::min<u64>(count, maxValueIndex), "the aggregate's index");
      add(makeValue(ValueKind::Literal, static_cast<u32>(index)));
      type = module_.memberType(type, index);
    } while (in_.remaining() != 0);
    return type;
  }

  Instruction takeExtractValue() {
    return {.opcode = Opcode::ExtractValue, .type = takeLiteralIndices(takeTypedOperand())};
  }

  Instruction takeInsertValue() {
    const TypeId type = takeTypedOperand();
    takeTypedOperand();
    takeLiteralIndices(type);
    return {.opcode = Opcode::InsertValue, .type = type};
  }

  Instruction takeExtractElement() {
    const TypeId element = expect(takeTypedOperand(), TypeKind::Vector, "extractelement needs a vector");
    takeTypedOperand();
    return {.opcode = Opcode::ExtractElement, .type = element};
  }

  Instruction takeInsertElement() {
    const TypeId type = takePair();
    expect(type, TypeKind::Vector, "insertelement needs a vector");
    takeTypedOperand();
    return {.opcode = Opcode::InsertElement, .type = type};
  }

  Instruction takeShuffleVector() {
    const TypeId element = expect(takePair(), TypeKind::Vector, "shufflevector needs vectors");
    const TypeId mask = takeTypedOperand();
    expect(mask, TypeKind::Vector, "shufflevector needs a vector as its mask");
    return {.opcode = Opcode::ShuffleVector,
            .type = module_.vectorType(element, static_cast<u32>(module_[mask].count))};
  }

  Instruction takeVaArg() {
    reader_.takeType();
    takeOperand();
    return {.opcode = Opcode::VaArg, .type = reader_.takeValueType()};
  }

  // Control flow

  Instruction takeRet() {
    if (in_.remaining() != 0)
      takeTypedOperand();
    return {.opcode = Opcode::Ret};
  }

  Instruction takeBranch() {
    takeBlock();
    if (in_.remaining() != 0) {
      takeBlock();
      takeOperand();
      moveLastBefore(2);
    }
    return {.opcode = Opcode::Br};
  }

  Instruction takeSwitch() {
    reader_.takeType();
    takeOperand();
    takeBlock();
    while (in_.remaining() != 0) {
      const ValueId value = reader_.valueAt(in_.take());
      if (!module_.integerValue(value))
        in_.fail("a case is not an integer constant");
      add(value);
      takeBlock();
    }
    return {.opcode = Opcode::Switch};
  }

  // Memory

  Instruction takeAlloca() {
    TypeId type = reader_.takeValueType();
    reader_.takeType();
    add(valueOrPlaceholder(in_.take()));
    const u64 details = in_.take();
    if (!(details & allocaHasValueType))
      type = expect(type, TypeKind::Pointer, "an alloca's type is not a pointer");
    return {.opcode = Opcode::Alloca,
            .flags = details & allocaInAlloca ? flag::inAlloca : u8{0},
            .alignmentCode = static_cast<u8>(details & allocaAlignmentMask),
            .type = module_.pointerType(type),
            .subject = indexOf(type)};
  }

  Instruction takeGep() {
    const u8 flags = in_.take() ? flag::inBounds : 0;
    const TypeId source = reader_.takeType();
    const TypeId pointer = takeTypedOperand();
    expect(pointer, TypeKind::Pointer, "getelementptr needs a pointer");
    const size_t firstIndex = function_.operandPool.size();
    while (in_.remaining() != 0)
      takeTypedOperand();
    const TypeId pointee = module_.indexedType(source, std::span(function_.operandPool).subspan(firstIndex));
    if (pointee == TypeId::None)
      in_.fail("the indices of a getelementptr do not fit its type");
    return {.opcode = Opcode::GetElementPtr,
            .flags = flags,
            .type = module_.pointerType(pointee, module_[pointer].addressSpace),
            .subject = indexOf(source)};
  }

  u8 takeVolatile() { return in_.take() ? flag::isVolatile : 0; }

  Ordering takeOrdering() {
    return static_cast<Ordering>(in_.takeBelow(static_cast<u8>(Ordering::SequentiallyConsistent) + 1, "the ordering"));
  }

  Instruction withOrdering(Instruction instruction) {
    instruction.ordering = takeOrdering();
    instruction.flags |= in_.take() ? 0 : flag::singleThread;
    return instruction;
  }

  Instruction finishAccess(Instruction access, bool atomic) {
    access.alignmentCode = reader_.takeAlignmentCode();
    access.flags = takeVolatile();
    return atomic ? withOrdering(access) : access;
  }

  Instruction takeLoad() {
    const bool atomic = in_.code() == InstructionCode::AtomicLoad;
    TypeId type = expect(takeTypedOperand(), TypeKind::Pointer, "a load needs a pointer");
    if (in_.remaining() % 2 != 0)
      type = reader_.takeValueType();
    return finishAccess({.opcode = Opcode::Load, .type = type}, atomic);
  }

  Instruction takeStore() {
    expect(takeTypedOperand(), TypeKind::Pointer, "a store needs a pointer");
    takeTypedOperand();
    return finishAccess({.opcode = Opcode::Store}, in_.code() == InstructionCode::AtomicStore);
  }

  Instruction takeAtomicRmw() {
    const TypeId type = expect(takePair(), TypeKind::Pointer, "atomicrmw needs a pointer");
    const auto op = static_cast<AtomicOp>(in_.takeBelow(static_cast<u8>(AtomicOp::UMin) + 1, "the atomic operation"));
    return withOrdering({.opcode = Opcode::AtomicRmw, .flags = takeVolatile(), .atomicOp = op, .type = type});
  }

  Instruction takeCmpXchg() {
    expect(takeTypedOperand(), TypeKind::Pointer, "cmpxchg needs a pointer");
    const TypeId fields[] = {takePair(), TypeId::I1};
    Instruction exchange =
        withOrdering({.opcode = Opcode::CmpXchg, .flags = takeVolatile(), .type = module_.literalStructType(fields)});
    exchange.failureOrdering = takeOrdering();
    exchange.flags |= in_.take() ? flag::weak : 0;
    return exchange;
  }

  // What goes with the instructions

  MetadataId takeOptionalNode() {
    const u64 numberPlusOne = in_.take();
    return numberPlusOne == 0 ? MetadataId::Null : reader_.metadataAt(numberPlusOne - 1);
  }

  DebugLocation takeDebugLocation() {
    return {static_cast<u32>(in_.take()), static_cast<u32>(in_.take()), takeOptionalNode(), takeOptionalNode()};
  }

  void readNames() {
    while (in_.nextRecord()) {
      if (in_.code() != SymbolCode::Value && in_.code() != SymbolCode::Block)
        continue;
      const ValueId value = in_.code() == SymbolCode::Block ? blockAt(in_.take()) : reader_.valueAt(in_.take());
      if (isLocal(value) || kindOf(value) == ValueKind::Block)
        function_.names.push_back({value, module_.save(in_.takeText())});
    }
  }

  void readAttachments() {
    while (in_.nextRecord()) {
      // A record of even length belongs to the function itself. DXIL gives that no meaning.
      if (in_.code() != MetadataCode::Attachment || in_.remaining() % 2 == 0)
        continue;
      const auto index = static_cast<u32>(in_.takeBelow(function_.instructions.size(), "the instruction"));
      while (in_.remaining() != 0) {
        const auto kind = reader_.attachmentKinds.find(in_.take());
        if (kind == reader_.attachmentKinds.end())
          in_.fail("an attachment's kind is not defined");
        function_.attachments.push_back({index, kind->second, reader_.metadataAt(in_.take())});
        function_.instructions[index].hasAttachments = true;
      }
    }
  }

  ValueId resolve(ValueId operand) const {
    return kindOf(operand) == ValueKind::None ? reader_.valueAt(indexOf(operand)) : operand;
  }

  void resolvePlaceholders() {
    for (const auto& [operand, type] : promisedTypes_)
      if (module_.typeOf(function_, resolve(operand)) != type)
        in_.fail("a value was used, before its definition, with another type");
    for (ValueId& operand : function_.operandPool)
      operand = resolve(operand);
    for (Instruction& instruction : function_.instructions)
      if (instruction.opcode == Opcode::Call)
        instruction.subject = static_cast<u32>(resolve(instruction.callee()));
  }

  /// Only a call may name a node that holds an instruction or argument, so that none is seen outside its function.
  void resolveLocalNodes() {
    for (const LocalValueNode& local : localNodes_)
      module_.replaceMetadata(local.node, {.kind = MetadataKind::Value, .value = reader_.valueAt(local.valueNumber)});
    const auto refuseLocal = [&](MetadataId node) {
      if (isLocal(module_[node].value))
        in_.fail("metadata holds a value of a function");
    };
    for (u32 number = reader_.moduleMetadataCount; number < reader_.metadataCount(); ++number)
      for (const MetadataId operand : module_[reader_.idOfMetadata(number)].operands)
        refuseLocal(operand);
    for (const Attachment& attachment : function_.attachments)
      refuseLocal(attachment.node);
    for (const DebugLocation& location : function_.debugLocations) {
      refuseLocal(location.scope);
      refuseLocal(location.inlinedAt);
    }
  }

  void finish() {
    if (blockCount_ == 0 || function_.blocks.size() != blockCount_ || blockStart_ != function_.instructions.size())
      in_.fail("a function's instructions do not make the blocks that it declares");
    if (hasPlaceholders_)
      resolvePlaceholders();
    resolveLocalNodes();
    std::stable_sort(function_.names.begin(), function_.names.end(),
                     [](const ValueName& left, const ValueName& right) { return left.value < right.value; });
    std::stable_sort(
        function_.attachments.begin(), function_.attachments.end(),
        [](const Attachment& left, const Attachment& right) { return left.instruction < right.instruction; });
  }

  Reader& reader_;
  BitReader& in_;
  Module& module_;
  std::vector<ValueId>& values_;
  Function& function_;
  u64 blockCount_ = 0;
  u32 blockStart_ = 0;
  bool hasPlaceholders_ = false;
  std::vector<std::pair<ValueId, TypeId>> promisedTypes_;
  std::vector<LocalValueNode> localNodes_;
  DebugLocation lastLocation_;
};

} // namespace

void readFunction(Reader& reader, Function& function) { FunctionReader(reader, function).read(); }

} // namespace dxilc::dxil::bitcode
