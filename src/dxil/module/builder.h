#pragma once

#include "dxil/module/module.h"

namespace dxilc::dxil {

/// Appends a body to a function, block by block in layout order. It checks nothing.
///
/// Branches and phis name blocks by label, so they can name one that has not begun. `finish` resolves the labels.
class FunctionBuilder {
public:
  using Operands = std::span<const ValueId>;

  FunctionBuilder(Module& module, ValueId function) : module_(module), function_(module.function(function)) {}

  /// Given to each instruction that follows.
  SourceLoc loc = SourceLoc::None;

  Function& function() { return function_; }
  TypeId typeOf(ValueId value) const { return module_.typeOf(function_, value); }
  /// For what the methods below do not take, such as `ordering`. It lasts until the next instruction is added.
  Instruction& operator[](ValueId instruction) { return function_.instructions[indexOf(instruction)]; }

  ValueId newLabel();
  /// The block before, if any, must have its terminator.
  void beginBlock(ValueId label);
  void finish();

  ValueId add(Instruction instruction, Operands operands) {
    instruction.firstOperand = static_cast<u32>(function_.operandPool.size());
    instruction.operandCount = static_cast<u32>(operands.size());
    instruction.loc = loc;
    function_.operandPool.insert(function_.operandPool.end(), operands.begin(), operands.end());
    function_.instructions.push_back(instruction);
    return makeValue(ValueKind::Instruction, static_cast<u32>(function_.instructions.size() - 1));
  }
  ValueId add(const Instruction& instruction, std::initializer_list<ValueId> operands) {
    return add(instruction, Operands(operands));
  }

  ValueId binary(Opcode opcode, ValueId left, ValueId right, u8 flags = 0);
  ValueId cast(Opcode opcode, ValueId value, TypeId type);
  /// An icmp or an fcmp, by the predicate.
  ValueId compare(Predicate predicate, ValueId left, ValueId right, u8 flags = 0);
  ValueId select(ValueId condition, ValueId ifTrue, ValueId ifFalse);
  ValueId call(ValueId callee, Operands arguments, AttributesId attributes = AttributesId::None);
  ValueId extractValue(ValueId aggregate, u32 index);
  ValueId insertValue(ValueId aggregate, ValueId element, u32 index);
  ValueId extractElement(ValueId vector, ValueId index);
  ValueId insertElement(ValueId vector, ValueId element, ValueId index);
  ValueId shuffleVector(ValueId first, ValueId second, ValueId mask);
  /// Has room for `count` predecessors, which `setIncoming` fills in.
  ValueId phi(TypeId type, u32 count);
  void setIncoming(ValueId phi, u32 index, ValueId value, ValueId label);

  /// Alignments are in bytes.
  ValueId allocate(TypeId type, u32 alignment);
  /// Takes a pointer and indices.
  ValueId gep(Operands operands, u8 flags = flag::inBounds);
  ValueId load(ValueId pointer, u32 alignment);
  ValueId store(ValueId pointer, ValueId value, u32 alignment);
  /// Both are sequentially consistent, as DXC's are. The second gives {old value, i1}.
  ValueId atomicRmw(AtomicOp op, ValueId pointer, ValueId value);
  ValueId compareExchange(ValueId pointer, ValueId expected, ValueId replacement);

  ValueId branch(ValueId label) { return add({.opcode = Opcode::Br}, {label}); }
  ValueId branch(ValueId condition, ValueId ifTrue, ValueId ifFalse) {
    return add({.opcode = Opcode::Br}, {condition, ifTrue, ifFalse});
  }
  /// Takes the selector, the default label, and pairs of a constant and a label.
  ValueId switchOn(Operands operands) { return add({.opcode = Opcode::Switch}, operands); }
  ValueId ret() { return add({.opcode = Opcode::Ret}, Operands()); }
  ValueId ret(ValueId value) { return add({.opcode = Opcode::Ret}, {value}); }
  ValueId unreachable() { return add({.opcode = Opcode::Unreachable}, Operands()); }

  void attach(ValueId instruction, AttachmentKind kind, MetadataId node) {
    function_.attach(indexOf(instruction), kind, node);
  }
  /// Attaches !{i32 1}, which is what Precise and NonUniform take.
  void mark(ValueId instruction, AttachmentKind kind) {
    attach(instruction, kind, module_.tuple({module_.int32Node(1)}));
  }

private:
  Module& module_;
  Function& function_;
  std::vector<u32> blockOfLabel_;
};

} // namespace dxilc::dxil
