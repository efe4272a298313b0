#pragma once

#include "dxil/module/value.h"

#include <array>

// The numbers of LLVM 3.7's bitcode format.

namespace dxilc::dxil::bitcode {

/// 'B', 'C', 0xC0, 0xDE
constexpr u32 magic = 0xDEC04342;
/// From this version on, instructions name operands by their distance.
constexpr u64 moduleVersion = 1;

// clang-format off
/// The ids that every block has. Those from `FirstDefined` on select an abbreviation.
struct EntryId { enum : u32 { EndBlock, EnterBlock, DefineAbbreviation, Unabbreviated, FirstDefined }; };

enum class BlockId : u32 {
  BlockInfo = 0, Module = 8, Attributes, AttributeGroups, Constants, Function, Symbols = 14, Metadata, Attachments,
  Types, MetadataKinds = 22
};

struct BlockInfoCode { enum : u32 { SetBlock = 1 }; };
struct ModuleCode { enum : u32 {
  Version = 1, Triple, DataLayout, Assembly, SectionName, Variable = 7, Function, OldAlias, Alias = 14
}; };
struct AttributeCode { enum : u32 { List = 2, Group }; };
struct AttributeForm { enum : u32 { Plain, Number, Key = 3, KeyAndText }; };
struct TypeCode { enum : u32 {
  Count = 1, Void, Float, Double, Label, Opaque, Integer, Pointer, Half = 10, Array, Vector, Metadata = 16,
  LiteralStruct = 18, StructName, IdentifiedStruct, Function
}; };
struct ConstantCode { enum : u32 {
  SetType = 1, Null, Undef, Integer, WideInteger, Float, Aggregate, String, CString, Binary, Cast, Gep, Select,
  Compare = 17, InBoundsGep = 20, Data = 22
}; };
struct MetadataCode { enum : u32 { String = 1, Value, Tuple, Name, DistinctTuple, Kind, Named = 10, Attachment }; };
struct SymbolCode { enum : u32 { Value = 1, Block }; };
struct InstructionCode { enum : u32 {
  DeclareBlocks = 1, Binary, Cast, ExtractElement = 6, InsertElement, ShuffleVector, Ret = 10, Br, Switch,
  Unreachable = 15, Phi, Alloca = 19, Load, VaArg = 23, ExtractValue = 26, InsertValue, Compare, Select,
  SameDebugLocation = 33, Call, DebugLocation, Fence, AtomicRmw = 38, AtomicLoad = 41, Gep = 43, Store, AtomicStore,
  CmpXchg
}; };
// clang-format on

/// Bits of the operands that hold several facts.
constexpr u64 variableIsConstant = 1, variableHasValueType = 2, variableAddressSpaceShift = 2;
constexpr u64 callIsTail = 1, callMustTail = 1 << 14, callHasType = 1 << 15;
constexpr u64 allocaAlignmentMask = 31, allocaInAlloca = 1 << 5, allocaHasValueType = 1 << 6;

/// One code stands for an integer opcode and for its floating-point counterpart, if it has one.
struct BinaryOpcodes {
  Opcode integer;
  Opcode floatingPoint = integer;
};

/// Indexed by code.
constexpr BinaryOpcodes binaryOpcodes[] = {{Opcode::Add, Opcode::FAdd},
                                           {Opcode::Sub, Opcode::FSub},
                                           {Opcode::Mul, Opcode::FMul},
                                           {Opcode::UDiv},
                                           {Opcode::SDiv, Opcode::FDiv},
                                           {Opcode::URem},
                                           {Opcode::SRem, Opcode::FRem},
                                           {Opcode::Shl},
                                           {Opcode::LShr},
                                           {Opcode::AShr},
                                           {Opcode::And},
                                           {Opcode::Or},
                                           {Opcode::Xor}};

/// Indexed by opcode.
constexpr auto binaryCodes = [] {
  std::array<u8, static_cast<size_t>(Opcode::Xor) + 1> codes{};
  for (size_t code = 0; code < std::size(binaryOpcodes); ++code) {
    codes[static_cast<u8>(binaryOpcodes[code].integer)] = static_cast<u8>(code);
    codes[static_cast<u8>(binaryOpcodes[code].floatingPoint)] = static_cast<u8>(code);
  }
  return codes;
}();

constexpr u64 binaryCodeOf(Opcode opcode) { return binaryCodes[static_cast<u8>(opcode)]; }
constexpr u64 castCodeOf(Opcode opcode) { return static_cast<u8>(opcode) - static_cast<u8>(Opcode::Trunc); }

/// Signed numbers are stored as a magnitude above a sign bit.
constexpr u64 encodeSigned(i64 value) {
  return value >= 0 ? static_cast<u64>(value) << 1 : -static_cast<u64>(value) << 1 | 1;
}
constexpr u64 decodeSigned(u64 code) { return code == 1 ? u64{1} << 63 : code & 1 ? -(code >> 1) : code >> 1; }

/// How an abbreviation stores one operand. An array is followed by the encoding of its elements.
struct Encoding {
  enum Kind : u8 { Literal, Fixed, Vbr, Array, Char6, Blob };

  Kind kind = Literal;
  /// The literal or the width.
  u64 value = 0;
};

constexpr std::string_view char6Alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

} // namespace dxilc::dxil::bitcode
