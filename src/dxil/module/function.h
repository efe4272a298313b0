#pragma once

#include "base/source_location.h"
#include "dxil/module/metadata.h"

#include <bit>
#include <vector>

namespace dxilc::dxil {

/// The values are those of bitcode.
enum class Linkage : u8 {
  External = 0,
  Appending = 2,
  Internal = 3,
  ExternalWeak = 7,
  Common = 8,
  Private = 9,
  AvailableExternally = 12,
  WeakAny = 16,
  WeakOdr,
  LinkOnceAny,
  LinkOnceOdr
};

/// The values are those of bitcode, and any up to `Last` may occur.
enum class AttributeKind : u8 {
  Text,
  Alignment,
  AlwaysInline,
  NoAlias = 9,
  NoCapture = 11,
  NoDuplicate,
  NoInline = 14,
  NoReturn = 17,
  NoUnwind,
  ReadNone = 20,
  ReadOnly,
  StackAlignment = 25,
  StructReturn = 29,
  ZeroExtend = 34,
  Dereferenceable = 41,
  DereferenceableOrNull,
  Convergent,
  ArgumentMemoryOnly = 45,
  Last = ArgumentMemoryOnly
};

struct Attribute {
  static constexpr u32 ofResult = 0, ofFirstParameter = 1, ofFunction = ~0U;

  AttributeKind kind = AttributeKind::Text;
  u32 slot = ofFunction;
  u64 number = 0;
  /// Of a Text attribute, such as "fp32-denorm-mode"="ftz".
  std::string_view key;
  std::string_view text;

  bool operator==(const Attribute&) const = default;
};

/// An interned list of attributes.
enum class AttributesId : u32 { None };

enum class AtomicOp : u8 { Exchange, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin };
enum class Ordering : u8 { NotAtomic, Unordered, Monotonic, Acquire, Release, AcquireRelease, SequentiallyConsistent };

struct Instruction {
  Opcode opcode = Opcode::Unreachable;
  /// See namespace `flag`.
  u8 flags = 0;
  Predicate predicate = Predicate::False;
  AtomicOp atomicOp = AtomicOp::Exchange;
  Ordering ordering = Ordering::NotAtomic;
  Ordering failureOrdering = Ordering::NotAtomic;
  /// 0 for none, or 1 + log2 of the bytes.
  u8 alignmentCode = 0;
  bool hasAttachments = false;
  /// Of the result. Void if there is none.
  TypeId type = TypeId::Void;
  u32 firstOperand = 0;
  u32 operandCount = 0;
  /// Read through `callee` or `sourceType`.
  u32 subject = 0;
  AttributesId attributes = AttributesId::None;
  /// The HLSL that the compiler made it from. Bitcode does not hold it.
  SourceLoc loc = SourceLoc::None;

  ValueId callee() const { return ValueId{subject}; }
  /// What an alloca allocates, or what a getelementptr says that its pointer points to.
  TypeId sourceType() const { return TypeId{subject}; }
  u32 alignment() const { return (1U << alignmentCode) >> 1; }
};
static_assert(sizeof(Instruction) == 32);

/// For a power of two or 0.
constexpr u8 alignmentCodeOf(u32 bytes) { return static_cast<u8>(std::bit_width(bytes)); }

/// The instructions from `begin` up to `end`. The last one, and no other, is a terminator.
struct Block {
  u32 begin = 0;
  u32 end = 0;
};

struct Attachment {
  u32 instruction;
  AttachmentKind kind;
  MetadataId node;
};

struct DebugLocation {
  u32 line = 0;
  u32 column = 0;
  /// Null where an instruction has no location.
  MetadataId scope = MetadataId::Null;
  MetadataId inlinedAt = MetadataId::Null;

  bool operator==(const DebugLocation&) const = default;
};

struct ValueName {
  ValueId value;
  std::string_view name;
};

/// What variables and functions have in common.
struct GlobalValue {
  std::string_view name;
  /// What a variable holds, or a function's type.
  TypeId valueType = TypeId::None;
  /// The pointer to `valueType`, which is its type as an operand.
  TypeId pointerType = TypeId::None;
  Linkage linkage = Linkage::External;
  bool unnamedAddress = false;
  u8 visibility = 0;
  u8 dllStorage = 0;
  /// In bytes, or 0.
  u32 alignment = 0;
  std::string_view section;
  SourceLoc loc = SourceLoc::None;
};

struct Variable : GlobalValue {
  u32 addressSpace = 0;
  bool isConstant = false;
  bool externallyInitialized = false;
  u8 threadLocalMode = 0;
  /// None for a declaration.
  ValueId initializer = ValueId::None;
};

struct Function : GlobalValue {
  AttributesId attributes = AttributesId::None;
  u32 callingConvention = 0;
  /// Its name starts with "dx.op.".
  bool isDxilOp = false;

  /// In layout order. They cover `instructions` with no gaps.
  std::vector<Block> blocks;
  std::vector<Instruction> instructions;
  std::vector<ValueId> operandPool;
  /// Sorted by instruction.
  std::vector<Attachment> attachments;
  /// Indexed by instruction. Those past its end have no location.
  std::vector<DebugLocation> debugLocations;
  /// Of arguments, blocks and instructions, sorted by value.
  std::vector<ValueName> names;

  bool isDeclaration() const { return blocks.empty(); }

  std::span<const ValueId> operands(const Instruction& instruction) const {
    return {operandPool.data() + instruction.firstOperand, instruction.operandCount};
  }
  std::span<ValueId> operands(const Instruction& instruction) {
    return {operandPool.data() + instruction.firstOperand, instruction.operandCount};
  }
  const Instruction& instruction(ValueId value) const { return instructions[indexOf(value)]; }
  const Instruction& terminator(const Block& block) const { return instructions[block.end - 1]; }
  DebugLocation debugLocation(u32 instruction) const {
    return instruction < debugLocations.size() ? debugLocations[instruction] : DebugLocation{};
  }

  std::span<const Attachment> attachmentsOf(u32 instruction) const;
  /// Null if there is none.
  MetadataId attachment(u32 instruction, AttachmentKind kind) const;
  /// Cheapest when instructions get their attachments in order.
  void attach(u32 instruction, AttachmentKind kind, MetadataId node);
  /// Empty if it has none.
  std::string_view nameOf(ValueId local) const;
};

} // namespace dxilc::dxil
