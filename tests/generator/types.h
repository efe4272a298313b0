#pragma once

#include "base/integers.h"

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace dxilc::generator {

enum class Scalar : u8 { Bool, Int16, Uint16, Int, Uint, Int64, Uint64, Half, Float, Double };

/// A floating-point value is held as a count of quarters, up to `largestFloat`, so no order of evaluation can round it.
constexpr i64 quarters = 4;
constexpr i64 largestFloat = 8 * quarters;

constexpr bool isFloat(Scalar type) { return type >= Scalar::Half; }
constexpr bool isSigned(Scalar type) { return type == Scalar::Int16 || type == Scalar::Int || type == Scalar::Int64; }
constexpr bool isUnsigned(Scalar type) { return type != Scalar::Bool && !isFloat(type) && !isSigned(type); }
constexpr bool isInteger(Scalar type) { return isSigned(type) || isUnsigned(type); }
constexpr Scalar unsignedOf(Scalar type) { return static_cast<Scalar>(static_cast<u8>(type) + isSigned(type)); }
/// In a buffer.
u32 bytesOf(Scalar type);
/// Cuts a number to the type's width. An integer is held as the number that it stands for.
i64 wrap(u64 number, Scalar type);
/// Cuts a number to the width of a bit-field, unless that is 0.
i64 narrow(i64 number, Scalar type, u32 bits);
/// Whether every value of one type has a defined, exact conversion to the other.
bool alwaysConverts(Scalar from, Scalar to);

struct Type {
  enum class Kind : u8 { Scalar, Vector, Matrix, Enum, Array, Struct, Buffer };

  struct Field {
    const Type* type;
    bool isRowMajor = false;
    /// If not 0, it is a bit-field of an int or a uint.
    u32 bits = 0;
  };

  bool isNumeric() const { return kind <= Kind::Matrix; }
  bool contains(Kind part) const;
  /// A scalar, an enum or a bit-field.
  Field leafAt(u32 leaf) const;
  bool hasBitFields() const;
  Scalar scalar() const { return leaves[0]; }
  u32 size() const { return static_cast<u32>(leaves.size()); }

  Kind kind;
  std::string name;
  /// In the order of an initialiser list. A buffer has one: the cell at which its contents start.
  std::vector<Scalar> leaves;
  /// The component of a vector, the row of a matrix, the element of an array or a buffer, or what underlies an enum.
  const Type* element = nullptr;
  u32 count = 0;
  /// Named f0, f1 and so on.
  std::vector<Field> fields;
  bool isWritable = false;
  /// A byte-address buffer. Its elements are 16-bit cells.
  bool isRaw = false;
  /// A texture is a buffer whose elements have two coordinates, or three.
  u32 width = 0;
  enum class Rows : u8 { Height, Depth, Layers } rows = Rows::Height;
  /// Of an enum. They are named after it, as in E1_0.
  std::vector<i64> enumerators;
  bool isScoped = false;
};

/// Owns types. Each numeric type exists once.
class Types {
public:
  const Type* scalar(Scalar type) { return vector(type, 1); }
  /// A scalar if there is one component.
  const Type* vector(Scalar type, u32 count);
  const Type* matrix(Scalar type, u32 rows, u32 columns);
  /// The numeric type of the same shape.
  const Type* withScalar(const Type* shape, Scalar type);
  const Type* array(std::string name, const Type* element, u32 count);
  const Type* structure(std::string name, std::vector<Type::Field> fields);
  const Type* add(Type type) { return &types_.emplace_back(std::move(type)); }

private:
  const Type* numeric(Type::Kind kind, std::string name, const Type* element, u32 count);

  std::deque<Type> types_;
};

/// Where the leaves of some values lie in a buffer, by the published rules.
class Layout {
public:
  enum class Rules : u8 { Structured, Constant };

  explicit Layout(Rules rules) : rules_(rules) {}
  void append(const Type& type, bool isRowMajor = false);
  static u32 alignmentOf(const Type& type);

  std::vector<u32> offsets;
  /// For a bit-field, by its place in `offsets`: the lowest bit that it has of the word there.
  std::map<size_t, u32> shifts;
  u32 end = 0;

private:
  void appendMatrix(const Type& type, bool isRowMajor);
  void appendFields(const Type& type);
  void startRow();

  Rules rules_;
};

} // namespace dxilc::generator
