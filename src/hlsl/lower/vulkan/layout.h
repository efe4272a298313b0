// Where the bytes of a type lie in one of Vulkan's buffers.

#pragma once

#include "hlsl/lower/core/shape.h"
#include "ops/vulkan.h"

namespace dxilc::lower::vulkan {

enum class Packing : u8 {
  /// For memory that only shaders see.
  None,
  /// Likewise, but a bool is a uint.
  Varying,
  /// As in C.
  Scalar,
  Std430,
  /// Std430, but a vector is aligned as its scalar is, unless it would straddle two rows of 16 bytes.
  Relaxed430,
  Std140,
  Relaxed140,
  /// Direct3D's constant buffers.
  Rows
};

constexpr bool hasOffsets(Packing packing) { return packing >= Packing::Scalar; }
Packing packingOfConstants(ops::BufferLayout layout);
/// For all other buffers, and for push constants.
Packing packingOfStorage(ops::BufferLayout layout);

/// A scalar, or a vector or matrix of one component, is a scalar in SPIR-V. A matrix of one row or column is a vector.
inline bool isVectorLike(const Type* type) { return type->isNumeric() && (type->rows > 1) != (type->columns > 1); }
inline bool isTrueMatrix(const Type* type) { return type->rows > 1 && type->columns > 1; }

/// A member of a struct, or a variable of a block.
struct Part {
  const Type* type;
  std::string_view name;
  SourceLoc loc;
  sema::Attributes attributes;
  /// If the source gives it.
  std::optional<u32> offset;
};

std::vector<Part> partsOf(Shapes& shapes, const Type* structType);

struct Extent {
  u32 size = 0;
  u32 alignment = 1;
  /// Between the elements of an array, or the vectors of a matrix.
  u32 stride = 0;
  /// What is left of a row-major matrix's last row, if one ends it. Direct3D may fill that, and Vulkan may not.
  u32 reserved = 0;
};

struct Arrangement {
  Extent extent;
  std::vector<u32> offsets;
};

class Layouts {
public:
  Layouts(const sema::Program& program, Shapes& shapes, Diagnostics& diagnostics)
      : program_(program), shapes_(shapes), diagnostics_(diagnostics) {}

  Extent of(const Type* type, Packing packing);
  Extent ofArray(const Type* element, u32 count, Packing packing);
  /// The result lasts until the next call.
  const Arrangement& ofStruct(const Type* type, Packing packing);
  /// Each part that has no offset of its own follows the one before it.
  Arrangement arrange(std::span<const Part> parts, Packing packing);
  /// Gives an offset to each part that has none, after all those that have one.
  void placeAfterRegisters(std::span<Part> parts, Packing packing);

private:
  Extent ofNumeric(const Type* type, Packing packing) const;
  u32 startOf(const Type* type, u32 end, Packing packing);
  void checkGivenOffsets(std::span<const Part> parts, std::span<const u32> offsets, Packing packing);

  const sema::Program& program_;
  Shapes& shapes_;
  Diagnostics& diagnostics_;
  HashMap<std::pair<const sema::Record*, Packing>, Arrangement> structs_;
};

} // namespace dxilc::lower::vulkan
