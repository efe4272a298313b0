#pragma once

#include "base/arena.h"
#include "base/source_location.h"
#include "base/symbols.h"
#include "ops/matrix.h"

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dxilc::sema {

struct Attribute;
struct Scope;
struct Type;

/// Without -enable-16bit-types, `half` is Half32, which is a float under another name, and there is no Half, Int16
/// or UInt16. With it, the min-precision names mean those three. min10float is Min16Float, and min12int is Min16Int.
enum class Scalar : u8 {
  Bool,
  LiteralInt, ///< Never in the checked tree.
  Min16Int,
  Min16UInt,
  Int16,
  UInt16,
  Int,
  UInt,
  Int64,
  UInt64,
  PackedInt8,   ///< int8_t4_packed, which behaves as a uint.
  PackedUInt8,  ///< uint8_t4_packed, likewise.
  LiteralFloat, ///< Never in the checked tree.
  Min16Float,
  Half,
  Half32,
  Float,
  Double
};
constexpr u32 scalarCount = static_cast<u32>(Scalar::Double) + 1;

constexpr bool isFloat(Scalar s) { return s >= Scalar::LiteralFloat; }
constexpr bool isInteger(Scalar s) { return s != Scalar::Bool && !isFloat(s); }
constexpr bool isLiteral(Scalar s) { return s == Scalar::LiteralInt || s == Scalar::LiteralFloat; }
constexpr bool isMinPrecision(Scalar s) {
  return s == Scalar::Min16Int || s == Scalar::Min16UInt || s == Scalar::Min16Float;
}
constexpr bool isSignedInteger(Scalar s) {
  return s == Scalar::LiteralInt || s == Scalar::Min16Int || s == Scalar::Int16 || s == Scalar::Int ||
         s == Scalar::Int64;
}
constexpr bool isUnsignedInteger(Scalar s) { return isInteger(s) && !isSignedInteger(s); }

/// The width of the value: 1 for bool, 16 for min precision and 64 for literals.
constexpr u32 bitWidth(Scalar s) {
  constexpr std::array<u8, scalarCount> widths{1, 64, 16, 16, 16, 16, 32, 32, 64, 64, 32, 32, 64, 16, 16, 32, 32, 64};
  return widths[static_cast<u32>(s)];
}

enum class ObjectKind : u8 {
#define OBJECT(name, objectClass, arguments) name,
#include "hlsl/sema/objects.def"
#undef OBJECT
};

/// The first four are the resources that take a register.
enum class ObjectClass : u8 {
  Srv,
  Uav,
  Cbv,
  Sampler,
  Heap,
  Stream,
  Patch,
  Ray,
  Spirv,
  LinearAlgebra,
  NodeInput,
  NodeOutput,
  NodeRecords,
  Subobject,
  Effect
};

constexpr bool isCombinedTexture(ObjectKind kind) {
  return kind >= ObjectKind::SampledTexture1D && kind <= ObjectKind::SampledTextureCUBEArray;
}
/// The texture within a combined one. Any other kind stands for itself.
constexpr ObjectKind textureOf(ObjectKind kind) {
  constexpr int distance = static_cast<int>(ObjectKind::SampledTexture1D) - static_cast<int>(ObjectKind::Texture1D);
  return isCombinedTexture(kind) ? static_cast<ObjectKind>(static_cast<int>(kind) - distance) : kind;
}
constexpr bool isReadOnlyTexture(ObjectKind kind) {
  return kind >= ObjectKind::Texture1D && kind <= ObjectKind::TextureCubeArray;
}

constexpr bool isRasterizerOrdered(ObjectKind kind) {
  return kind >= ObjectKind::RasterizerOrderedBuffer && kind <= ObjectKind::RasterizerOrderedStructuredBuffer;
}
/// Its element is a struct with no fields, which stands for its template arguments.
constexpr bool isInlineSpirv(ObjectKind kind) { return kind >= ObjectKind::SpirvType && kind <= ObjectKind::Literal; }

ObjectClass classOf(ObjectKind kind);
std::string_view nameOf(ObjectKind kind);
std::string_view nameOf(Scalar scalar);

/// Words on a declaration that are not part of its type.
enum class Modifier : u8 {
  Const,
  Precise,
  Uniform,
  Linear,
  Centroid,
  NoInterpolation,
  NoPerspective,
  Sample,
  Point,
  Line,
  Triangle,
  LineAdj,
  TriangleAdj,
  Indices,
  Vertices,
  Primitives,
  Payload,
  GroupShared, ///< On a parameter, which is then a reference to the caller's groupshared variable.
  Static,
  Inline,
  Export
};

struct Modifiers {
  u32 bits = 0;

  constexpr bool has(Modifier modifier) const { return (bits >> static_cast<u32>(modifier) & 1) != 0; }
  constexpr void add(Modifier modifier) { bits |= 1U << static_cast<u32>(modifier); }
};

/// The stages named by a payload field's read(...) and write(...), as masks.
struct PayloadAccess {
  enum Stages : u8 { Caller = 1, ClosestHit = 2, Miss = 4, AnyHit = 8 };
  u8 read = 0;
  u8 write = 0;
};

/// The typedef that a declaration was written with. Only debug information shows it.
struct Alias {
  std::string_view name;
  const Type* type = nullptr;
  SourceLoc loc{};
};

struct Field {
  std::string_view name;
  const Type* type = nullptr;
  std::string_view semantic; ///< As written, with its index, or empty.
  SourceLoc loc{};
  Modifiers modifiers;
  PayloadAccess payloadAccess;
  std::span<const Attribute> attributes;
  u8 bitWidth = 0;  ///< Not zero for a bit-field.
  u8 bitOffset = 0; ///< In the unit of storage. A bit-field at a non-zero offset shares the previous field's unit.
  const Alias* alias = nullptr;
};

/// No type has more leaves, and no struct nests deeper, so a later phase may recurse.
constexpr u64 maxLeafCount = 0xFFFFFFFF;
constexpr u32 maxRecordDepth = 256;

enum class BuiltinStruct : u8 { None, RayDesc, TriangleIntersectionAttributes, TrianglePositions };

/// A struct, class or interface.
struct Record {
  std::string_view name; ///< With its namespaces and template arguments, as in `ns::Pair<int, 2>`. May be empty.
  SourceLoc loc{};
  const Type* base = nullptr;    ///< Its data comes before the fields.
  std::span<const Field> fields; ///< Without those of the base.
  std::span<const Attribute> attributes;
  BuiltinStruct builtin = BuiltinStruct::None;
  bool isClass = false;
  bool isInterface = false;
  bool isComplete = false;
  bool hasObjects = false;   ///< Whether some leaf is an object.
  bool hasBitFields = false; ///< At any depth.
  u64 leafCount = 0;
  u32 depth = 0;          ///< Of the structs and arrays within it.
  Scope* scope = nullptr; ///< For the checker alone.
};

struct Enumerator {
  std::string_view name;
  i64 value = 0;
};

struct Enum {
  std::string_view name;
  bool isScoped = false;
  Scope* scope = nullptr;     ///< For the checker alone.
  bool promotesToInt = false; ///< It has no underlying type written, and an int holds each enumerator.
  std::span<const Enumerator> enumerators;
};

enum class TypeKind : u8 {
  Scalar,
  Vector,
  Matrix,
  Enum, ///< Behaves as `scalar`, its underlying type.
  Array,
  Struct,
  Object,
  String,
  Void,
  Error ///< Of an expression that has been reported. Never in a program that passed.
};

/// Default follows -Zpr and -Zpc. `#pragma pack_matrix` has been applied.
enum class Orientation : u8 { Default, RowMajor, ColumnMajor };
enum class Norm : u8 { None, Signed, Unsigned };
enum class Coherence : u8 { None, Reorder, Global };

/// Types are interned, and so compared by pointer. Orientation, norm and coherence describe storage alone: no
/// conversion stands between two types that differ only in these, that is, which have the same `plain`.
struct Type {
  TypeKind kind = TypeKind::Error;
  Scalar scalar{}; ///< Of a scalar, vector, matrix or enum.
  Orientation orientation{};
  Norm norm{};
  Coherence coherence{};
  ObjectKind object{};
  /// Not 0 if written with a name that was promoted, such as min10float. It only tells overloads apart.
  u8 promotion = 0;
  /// An array written with `[]`, whose count is 0. One written with `[0]` is merely empty.
  bool isUnsized = false;
  u16 rows = 1;    ///< 1 but for a matrix.
  u16 columns = 1; ///< The length of a vector; 1 for a scalar or enum.
  /// An array's length, or an object's number: samples, control points, feedback type, ray flags or alignment.
  u32 count = 0;
  u32 queryFlags = 0;            ///< RayQuery's second argument. A LinAlgMatrix packs its own into this and `count`.
  const Type* element = nullptr; ///< Of an array, or an object's type argument.
  const Record* record = nullptr;
  const Enum* enumeration = nullptr;
  const Type* plain = nullptr;

  bool is(TypeKind other) const { return kind == other; }
  bool is(ObjectKind other) const { return kind == TypeKind::Object && object == other; }
  bool is(ObjectClass other) const { return kind == TypeKind::Object && classOf(object) == other; }
  /// A scalar, vector, matrix or enum.
  bool isNumeric() const { return kind <= TypeKind::Enum; }
  bool isAggregate() const { return kind == TypeKind::Array || kind == TypeKind::Struct; }
  bool isResource() const { return kind == TypeKind::Object && classOf(object) <= ObjectClass::Sampler; }
  u32 components() const { return u32{rows} * columns; }
  /// The type without its array dimensions.
  const Type* innermost() const { return kind == TypeKind::Array ? element->innermost() : this; }
  /// How many scalars and objects it flattens to. A bit-field is one.
  u64 leafCount() const;
  bool hasObjects() const;
};

/// Whether the type, an element or a field at any depth satisfies the test.
bool containsType(const Type* type, bool (*test)(const Type*));
inline bool isSubpassInput(const Type* type) {
  return type->is(ObjectKind::SubpassInput) || type->is(ObjectKind::SubpassInputMS);
}

/// Whether it holds an object that has no bytes, and so cannot be in a buffer.
bool holdsHandles(const Type* type);

/// A vector of more than four components, which needs shader model 6.9.
inline bool isLongVector(const Type* type) { return type->columns > 4; }

inline bool isEmptyArray(const Type* type) { return type->is(TypeKind::Array) && type->count == 0 && !type->isUnsized; }

/// The most rows or columns that a LinAlgMatrix may have.
constexpr u32 maxMatrixExtent = 0xFFFF;
/// Of a LinAlgMatrix. Its component is Invalid if it was written with no attribute.
ops::MatrixType matrixTypeOf(const Type* type);

/// The type as a user would write it.
std::string spell(const Type* type);

/// Makes and interns the types of one compile.
class TypeTable {
public:
  explicit TypeTable(Arena& arena) : arena_(arena) {}
  /// Has the types of `frozen`, which it leaves as it is.
  TypeTable(const TypeTable& frozen, Arena& arena)
      : arena_(arena), small_(frozen.small_), builtinStructs_(frozen.builtinStructs_), slots_(frozen.slots_),
        size_(frozen.size_) {}

  const Type* voidType() { return void_ ? void_ : void_ = intern({.kind = TypeKind::Void}); }
  const Type* error() { return error_ ? error_ : error_ = intern({.kind = TypeKind::Error}); }
  const Type* string() { return intern({.kind = TypeKind::String}); }

  const Type* scalar(Scalar s) { return numeric(TypeKind::Scalar, s, 1, 1); }
  const Type* vector(Scalar s, u32 length) { return numeric(TypeKind::Vector, s, 1, length); }
  const Type* matrix(Scalar s, u32 rows, u32 columns) { return numeric(TypeKind::Matrix, s, rows, columns); }
  /// The shape of a numeric type with another scalar. An enum's shape is a scalar's.
  const Type* withScalar(const Type* shape, Scalar s) {
    return numeric(shape->is(TypeKind::Enum) ? TypeKind::Scalar : shape->kind, s, shape->rows, shape->columns);
  }
  const Type* array(const Type* element, u32 count) {
    return intern({.kind = TypeKind::Array, .count = count, .element = element});
  }
  const Type* unsizedArray(const Type* element) {
    return intern({.kind = TypeKind::Array, .isUnsized = true, .element = element});
  }
  /// An array as long as `shape`.
  const Type* withElement(const Type* shape, const Type* element) {
    return shape->isUnsized ? unsizedArray(element) : array(element, shape->count);
  }
  const Type* object(ObjectKind kind, const Type* element = nullptr, u32 count = 0) {
    return intern({.kind = TypeKind::Object, .object = kind, .count = count, .element = element});
  }
  const Type* linearAlgebraMatrix(const ops::MatrixType& matrix);
  const Type* builtinStruct(BuiltinStruct which);

  /// The one type equal to `type`, whose `plain` is ignored.
  const Type* intern(const Type& type);

private:
  const Type* numeric(TypeKind kind, Scalar s, u32 rows, u32 columns) {
    if (columns > 4)
      return makeNumeric(kind, s, rows, columns);
    const u32 shape = kind == TypeKind::Scalar ? 0 : kind == TypeKind::Vector ? columns : rows * 4 + columns;
    const Type*& slot = small_[static_cast<u32>(s)][shape];
    return slot ? slot : slot = makeNumeric(kind, s, rows, columns);
  }
  const Type* makeNumeric(TypeKind kind, Scalar s, u32 rows, u32 columns);
  const Type* plainOf(const Type& type);
  void grow();

  Arena& arena_;
  std::array<std::array<const Type*, 21>, scalarCount> small_{};
  std::array<const Type*, 4> builtinStructs_{};
  const Type* void_ = nullptr;
  const Type* error_ = nullptr;
  std::vector<const Type*> slots_;
  u32 size_ = 0;
};

} // namespace dxilc::sema
