#pragma once

#include "run/trace/debug_node.h"

#include <deque>
#include <map>

namespace dxilc::trace {

/// An HLSL type, as the debug information lays it out. Sizes and offsets are in bits.
struct Type {
  enum class Kind : u8 { Opaque, Bool, Signed, Unsigned, Float, Vector, Matrix, Array, Struct };

  struct Member {
    /// Empty for a base.
    std::string_view name;
    const Type* type;
    /// For a bit-field, that of the integer which holds it.
    u64 offset;
    u8 firstBit = 0;
    /// Zero unless it is a bit-field.
    u8 bitCount = 0;
  };

  bool isScalar() const { return kind >= Kind::Bool && kind <= Kind::Float; }
  /// The index of the cell that starts at `offset`.
  std::optional<size_t> cellAt(u64 offset) const;

  Kind kind = Kind::Opaque;
  std::string name;
  /// What follows a variable's name, as "[2][3]".
  std::string suffix;
  u64 size = 0;
  /// Of a struct, a vector, or a matrix row by row.
  std::vector<Member> members;
  /// Of an array.
  const Type* element = nullptr;
  u64 stride = 0;
  /// The elements of an array, or the columns of a matrix.
  u64 count = 0;
  std::map<i64, std::string_view> enumerators;
  /// The offset of each scalar that it is stored in, in ascending order. Bit-fields share theirs.
  std::vector<u64> cells;
  /// The scalars and arrays that a walk over it meets. It bounds the work of printing one.
  u64 weight = 1;
};

/// Makes each type once. References, typedefs and qualifiers give what they stand for.
class Types {
public:
  const Type& of(Node node, u32 depth = 0);
  /// Counts memory that is taken for the cells of a type or of a variable. Throws exec::Error past a limit.
  void charge(u64 cells);

private:
  Type convert(Node node, u32 depth);
  Type convertRecord(Node node, u32 depth);
  Type convertArray(Node node, u32 depth);
  Type arrayOf(const Type& element, u64 count, u64 size);

  std::map<dxil::MetadataId, Type> types_;
  std::deque<Type> innerArrays_;
  u64 cellCount_ = 0;
};

/// In DXC's names for the pieces of a global, such as "lights.0.2", this is what each number chooses from.
std::vector<Type::Member> storageMembersOf(const Type& type);

} // namespace dxilc::trace
