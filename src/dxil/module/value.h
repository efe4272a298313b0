#pragma once

#include "base/integers.h"
#include "ops/predicate.h"

#include <span>
#include <string_view>

namespace dxilc::dxil {

/// Every module starts with these types. The others are numbered as they are made.
enum class TypeId : u32 { None, Void, Label, Metadata, Half, Float, Double, I1, I8, I16, I32, I64 };

enum class TypeKind : u8 {
  None,
  Void,
  Label,
  Metadata,
  Half,
  Float,
  Double,
  Integer,
  Pointer,
  Array,
  Vector,
  Struct,
  Function
};

struct Type {
  TypeKind kind = TypeKind::None;
  bool packed = false;
  bool opaque = false;
  bool variadic = false;
  /// A struct that is equal only to itself. Its name may still be empty.
  bool identified = false;
  /// The width of an integer or floating-point type.
  u32 bits = 0;
  u32 addressSpace = 0;
  /// What a pointer points to, an array or vector holds, or a function returns.
  TypeId element = TypeId::None;
  /// The length of an array or vector.
  u64 count = 0;
  /// The fields of a struct or the parameters of a function.
  std::span<const TypeId> members;
  std::string_view name;

  bool isInteger() const { return kind == TypeKind::Integer; }
  bool isFloatingPoint() const { return kind >= TypeKind::Half && kind <= TypeKind::Double; }
  bool isScalar() const { return isInteger() || isFloatingPoint(); }
  bool isSequence() const { return kind == TypeKind::Array || kind == TypeKind::Vector; }
};

enum class ValueKind : u8 {
  None,
  Instruction, ///< Indexes Function::instructions of the function that uses it.
  Argument,
  Constant,
  Variable, ///< Indexes Module::variables.
  Function, ///< Indexes Module::functions.
  Block,    ///< Indexes Function::blocks.
  Metadata, ///< The index is a MetadataId. Only calls of debug intrinsics take these.
  Literal   ///< The index is itself the number: an index of extractvalue or insertvalue.
};

/// An operand: a kind in the top four bits and an index in the rest.
enum class ValueId : u32 { None };

constexpr u32 valueIndexBits = 28;
constexpr u32 maxValueIndex = (1U << valueIndexBits) - 1;

constexpr ValueId makeValue(ValueKind kind, u32 index) {
  return ValueId{static_cast<u32>(kind) << valueIndexBits | index};
}
constexpr ValueKind kindOf(ValueId value) { return static_cast<ValueKind>(static_cast<u32>(value) >> valueIndexBits); }
constexpr u32 indexOf(ValueId value) { return static_cast<u32>(value) & maxValueIndex; }
constexpr bool isLocal(ValueId value) {
  return kindOf(value) == ValueKind::Instruction || kindOf(value) == ValueKind::Argument;
}
constexpr u32 indexOf(TypeId type) { return static_cast<u32>(type); }

/// LLVM's instructions. The comments give the operands.
enum class Opcode : u8 {
  Ret,         ///< [value]
  Br,          ///< block | condition, true block, false block
  Switch,      ///< selector, default block, (constant, block)...
  Unreachable, ///<
  // left, right
  Add,
  FAdd,
  Sub,
  FSub,
  Mul,
  FMul,
  UDiv,
  SDiv,
  FDiv,
  URem,
  SRem,
  FRem,
  Shl,
  LShr,
  AShr,
  And,
  Or,
  Xor,
  // value
  Trunc,
  ZExt,
  SExt,
  FPToUI,
  FPToSI,
  UIToFP,
  SIToFP,
  FPTrunc,
  FPExt,
  PtrToInt,
  IntToPtr,
  BitCast,
  AddrSpaceCast,
  Alloca,         ///< count
  Load,           ///< pointer
  Store,          ///< pointer, value
  GetElementPtr,  ///< pointer, index...
  Fence,          ///<
  CmpXchg,        ///< pointer, expected, replacement
  AtomicRmw,      ///< pointer, value
  ICmp,           ///< left, right
  FCmp,           ///< left, right
  Phi,            ///< (value, block)...
  Call,           ///< argument...
  Select,         ///< condition, if true, if false
  VaArg,          ///< list
  ExtractElement, ///< vector, index
  InsertElement,  ///< vector, element, index
  ShuffleVector,  ///< vector, vector, mask
  ExtractValue,   ///< aggregate, literal...
  InsertValue     ///< aggregate, element, literal...
};

constexpr bool isTerminator(Opcode opcode) { return opcode <= Opcode::Unreachable; }
constexpr bool isBinary(Opcode opcode) { return opcode >= Opcode::Add && opcode <= Opcode::Xor; }
constexpr bool isCast(Opcode opcode) { return opcode >= Opcode::Trunc && opcode <= Opcode::AddrSpaceCast; }

/// The word that LLVM's assembly has for it.
std::string_view nameOf(Opcode opcode);

using ops::Predicate;

/// Bits of Instruction::flags and Constant::flags. Which set applies depends on the opcode.
namespace flag {
// add, sub, mul, shl
constexpr u8 noUnsignedWrap = 1, noSignedWrap = 2;
// udiv, sdiv, lshr, ashr
constexpr u8 exact = 1;
// Floating-point arithmetic and fcmp. `fast` is what DXC writes where `precise` does not apply.
constexpr u8 unsafeAlgebra = 1, noNans = 2, noInfinities = 4, noSignedZeros = 8, allowReciprocal = 16, fast = 31;
// getelementptr
constexpr u8 inBounds = 1;
// load, store, fence, cmpxchg, atomicrmw
constexpr u8 isVolatile = 1, singleThread = 2, weak = 4;
// alloca
constexpr u8 inAlloca = 1;
// call
constexpr u8 tail = 1, mustTail = 2;
} // namespace flag

enum class ConstantKind : u8 {
  Undef,
  Null,      ///< A null pointer, or an aggregate of zeros. A scalar zero is an Integer or a Float.
  Integer,   ///< `bits`, zero-extended.
  Float,     ///< `bits` in the format of the type.
  Aggregate, ///< `operands`
  Data,      ///< An array or vector of 8- to 64-bit integers, floats or doubles: `data` holds each one's bits.
  Expression ///< `opcode` applied to `operands`, which are laid out as an instruction's.
};

struct Constant {
  ConstantKind kind = ConstantKind::Undef;
  Opcode opcode = Opcode::Ret;
  u8 flags = 0;
  Predicate predicate = Predicate::False;
  TypeId type = TypeId::None;
  u64 bits = 0;
  /// Constants, variables and functions. A constant operand always has a lower index than its user.
  std::span<const ValueId> operands;
  std::span<const u64> data;
  /// What a getelementptr says that its pointer points to.
  TypeId sourceType = TypeId::None;
};

} // namespace dxilc::dxil
