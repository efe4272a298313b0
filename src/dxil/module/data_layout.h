#pragma once

#include "dxil/module/module.h"

namespace dxilc::dxil {

/// Sizes and offsets in bytes under a module's data layout, as DXC computes them: a vector is laid out as an array.
/// A size that does not fit in `sizeLimit` becomes it.
class DataLayout {
public:
  static constexpr u64 sizeLimit = u64{1} << 48;

  explicit DataLayout(const Module& module);

  /// The distance between the elements of an array of the type.
  u64 allocSize(TypeId type) const { return shapeOf(type).size; }
  u32 alignment(TypeId type) const { return shapeOf(type).alignment; }
  u64 fieldOffset(TypeId structure, u32 field) const;

private:
  struct Shape {
    u64 size = 0;
    u32 alignment = 0;
  };

  Shape shapeOf(TypeId type) const;
  Shape computeShape(const Type& type) const;
  /// Where the first `count` fields end, and their largest alignment.
  Shape layOutFields(const Type& type, size_t count) const;

  const Module& module_;
  /// Of scalars narrower than 32 bits, other than i1.
  bool narrowScalarsArePadded_;
  mutable std::vector<Shape> shapes_;
};

} // namespace dxilc::dxil
