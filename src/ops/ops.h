#pragma once

#include "base/integers.h"
#include "base/target.h"

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dxilc::ops {

/// Operations that are still a preview have a table of their own in DXIL. Here it follows the core table, so that
/// opcodes are dense. `numberOf` and `opcodeFrom` convert.
inline constexpr u16 firstExperimental = 312;
inline constexpr u32 experimentalTableBit = 0x80000000;
constexpr u16 experimental(u16 index) { return firstExperimental + index; }

enum class Opcode : u16 {
#define DXIL_OP(name, opcode, ...) name = opcode,
#include "ops/ops.def"
#undef DXIL_OP
};

/// One more than the highest opcode. Some lower numbers are reserved.
inline constexpr u32 opcodeLimit = static_cast<u32>(Opcode::IsDebuggingEnabled) + 1;
static_assert(static_cast<u32>(Opcode::FDot) < firstExperimental);

constexpr bool isExperimental(Opcode opcode) { return static_cast<u32>(opcode) >= firstExperimental; }

/// The first argument of a call.
constexpr u32 numberOf(Opcode opcode) {
  const auto index = static_cast<u32>(opcode);
  return isExperimental(opcode) ? experimentalTableBit | (index - firstExperimental) : index;
}

/// The operations of a family share one declaration for each overload. DXC calls this the opcode class.
enum class Family : u8 {
#define DXIL_FAMILY(name, ...) name,
#include "ops/families.def"
#undef DXIL_FAMILY
  Count
};

/// The type of a result or a parameter.
enum class Type : u8 {
  Void,
  I1,
  I8,
  I16,
  I32,
  I64,
  F16,
  F32,
  F64,
  F32Pointer,
  /// T: the overload itself.
  Overload,
  /// i1xN: i1, or a vector of i1 as long as a vector overload.
  I1PerLane,
  /// i32xN: likewise for i32.
  I32PerLane,
  /// The element of a vector overload.
  Element,
  /// Tx9: a vector of nine of the overload.
  NineLanes,
  I32x2,
  // The open types. Each one in a prototype is chosen by itself, and adds its own suffix to the declaration's name.
  /// An integer or floating-point number of 16, 32 or 64 bits.
  Number,
  /// A vector of those.
  Vector,
  /// A pointer to either, in groupshared memory.
  Shared,
  /// A matrix of linear algebra.
  Matrix,
  // Named structs whose one field is an i8*.
  Handle,
  NodeHandle,
  NodeRecordHandle,
  HitObject,
  // Named structs that `structShape` describes.
  ResRet,
  CBufRet,
  /// fouri32 or fouri16, after the overload.
  Four,
  FourI32,
  TwoI32,
  I32Carry,
  SplitDouble,
  Dimensions,
  SamplePos,
  ResourceProperties,
  ResBind,
  NodeInfo,
  NodeRecordInfo,
};

constexpr bool isScalar(Type type) { return type >= Type::I1 && type <= Type::F64; }
constexpr bool isOpen(Type type) { return type >= Type::Number && type <= Type::Matrix; }
constexpr bool isHandle(Type type) { return type >= Type::Handle && type <= Type::HitObject; }
/// Includes the handles.
constexpr bool isStruct(Type type) { return type >= Type::Handle; }

/// What T stands for in one declaration.
struct Overload {
  enum Kind : u8 { None, Scalar, Vector, Pointer, Object };

  Kind kind = None;
  /// The scalar, or the element of the vector.
  Type scalar = Type::Void;
  u32 lanes = 1;
  /// The name of the object or of the struct pointed to, such as "struct.Payload".
  std::string_view structName;

  static constexpr Overload of(Type scalar) { return {scalar == Type::Void ? None : Scalar, scalar}; }
  static constexpr Overload vectorOf(Type scalar, u32 lanes) { return {Vector, scalar, lanes}; }
  static constexpr Overload pointerTo(std::string_view name) { return {Pointer, Type::Void, 1, name}; }
  static constexpr Overload object(std::string_view name) { return {Object, Type::Void, 1, name}; }
};

struct OverloadSet {
  /// A bit for each Type.
  u16 scalars = 0;
  /// A bit for each Type that a vector may have as its element. Vectors need shader model 6.9.
  u16 vectorElements = 0;
  bool pointer = false;
  bool object = false;

  /// True where the declaration's name has no suffix.
  constexpr bool empty() const { return !scalars && !vectorElements && !pointer && !object; }
  constexpr bool has(Type scalar) const { return isScalar(scalar) && (scalars >> static_cast<u32>(scalar) & 1); }
  constexpr bool hasVectorOf(Type scalar) const {
    return isScalar(scalar) && (vectorElements >> static_cast<u32>(scalar) & 1);
  }
  bool has(const Overload& overload) const;
};

/// The attribute that a declaration has besides nounwind.
enum class Attribute : u8 { None, ReadNone, ReadOnly, NoDuplicate, NoReturn, ArgMemOnly };

/// What an optimiser must know about an operation. These are bits.
enum Effects : u8 {
  Pure = 0,
  /// The first two operands may be swapped.
  Commutative = 1,
  /// Reads state that cannot change during the invocation, and may not be speculated.
  ReadsInput = 2,
  /// Reads the contents of the resource behind its first handle.
  ReadsResource = 4,
  /// Reads other mutable state: ray queries, the helper-lane bit, memory behind pointers.
  ReadsState = 8,
  /// Has side effects, so is never removed or merged.
  Writes = 16,
  /// Depends on which lanes are active.
  Convergent = 32,
  /// Takes differences across the quad: ddx and ddy, and sampling with an implicit level of detail.
  Derivative = 64,
};

/// A bit for each Stage. Stage::Library stands for a library function that is no entry point.
using StageSet = u16;

constexpr StageSet stageBit(Stage stage) { return static_cast<StageSet>(1u << static_cast<u32>(stage)); }

struct Parameter {
  Type type = Type::Void;
  bool mustBeConstant = false;
  std::string_view name;
};

struct OpInfo {
  std::string_view name;
  /// `unary` in `dx.op.unary.f32`.
  std::string_view className;
  /// The parameters after the opcode.
  std::span<const Parameter> parameters;
  Type result = Type::Void;
  Family family = Family::Count;
  Attribute attribute = Attribute::None;
  /// Bits of Effects.
  u8 effects = Pure;
  OverloadSet overloads;
  Version shaderModel;
  /// A linker can rewrite the operation for shader model 6.0, so it does not raise a library function's lowest model.
  bool rewritable = false;
  /// It has no overload then, and the types of a call decide its declaration.
  bool hasOpenTypes = false;
  StageSet stages = 0;

  constexpr bool hasAny(u32 someEffects) const { return (effects & someEffects) != 0; }
  constexpr bool allowedIn(Stage stage) const { return (stages & stageBit(stage)) != 0; }
};

/// Indexed by opcode. A reserved opcode has an empty name.
extern const std::array<OpInfo, opcodeLimit> opTable;

inline const OpInfo& info(Opcode opcode) { return opTable[static_cast<u32>(opcode)]; }

/// Returns nothing for a number that is reserved or out of range.
inline std::optional<Opcode> opcodeFrom(u64 number) {
  if (number >= firstExperimental) {
    if (number < experimentalTableBit)
      return std::nullopt;
    number -= experimentalTableBit - firstExperimental;
  }
  if (number >= opcodeLimit || opTable[number].name.empty())
    return std::nullopt;
  return static_cast<Opcode>(number);
}

/// "f32" for Type::F32.
std::string_view scalarName(Type scalar);

inline constexpr std::string_view declarationPrefix = "dx.op.";

/// Such as "dx.op.unary.f32", "dx.op.barrier" or "dx.op.traceRay.struct.Payload".
std::string declarationName(Opcode opcode, const Overload& overload);
/// For an operation with open types, given each of them in order. For a Shared pointer, that is what it points to.
std::string openDeclarationName(Opcode opcode, std::span<const Overload> openTypes);

/// A named struct of DXIL. A handle lists no fields.
struct StructShape {
  std::string_view name;
  u8 fieldCount = 0;
  std::array<Type, 8> fieldTypes{};

  std::span<const Type> fields() const { return {fieldTypes.data(), fieldCount}; }
};

/// The struct that `type` is in a declaration whose overload is the scalar `overload`.
StructShape structShape(Type type, Type overload, bool native16Bit);

/// The name of ResRet for a vector overload. Its fields are the vector and the i32 status.
std::string vectorResRetName(const Overload& overload);

} // namespace dxilc::ops
