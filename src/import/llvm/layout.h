#pragma once

#include "base/hash_map.h"
#include "base/integers.h"

#include <span>
#include <vector>

namespace llvm {
class DataLayout;
class Module;
class StructType;
class Type;
} // namespace llvm

namespace dxilc::llvm_import {

/// Sizes and offsets, as pointers count them. LLVM 22's own DataLayout cannot align a vector as its elements are, and
/// does not see into a `dx.Layout`.
class Layout {
public:
  Layout(const llvm::DataLayout& dataLayout, bool alignsVectorsAsElements)
      : dataLayout_(dataLayout), alignsVectorsAsElements_(alignsVectorsAsElements) {}

  const llvm::DataLayout& dataLayout() const { return dataLayout_; }
  /// The distance in bytes between the elements of an array of it.
  u32 sizeOf(llvm::Type* type) const { return extentOf(type).size; }
  u32 offsetOf(llvm::StructType* record, u32 field) const;

private:
  struct Extent {
    u32 size = 0;
    u32 alignment = 1;
    /// Of a struct: where its fields start in `offsets_`.
    u32 firstOffset = 0;
  };

  Extent extentOf(llvm::Type* type) const;
  Extent measure(llvm::Type* type) const;
  Extent measureRecord(llvm::StructType* record) const;

  const llvm::DataLayout& dataLayout_;
  bool alignsVectorsAsElements_;
  mutable HashMap<const llvm::Type*, Extent> extents_;
  mutable std::vector<u32> offsets_;
};

/// Spells out the offsets in addresses, initialisers and copied arguments that hold vectors, so that they mean the same
/// in any data layout. LLVM's own utilities can then fold them.
void pinLayout(llvm::Module& module, const Layout& layout);

/// What Clang 21 and earlier put in a constant buffer: `target("dx.Layout", struct, size, offsets...)`. Pointers see
/// the plain struct, and these numbers say where its fields are in the buffer.
struct RowLayout {
  llvm::StructType* record = nullptr;
  u32 size = 0;
  std::span<const u32> offsets;

  /// Has no record for any other type.
  static RowLayout of(llvm::Type* type);
};

} // namespace dxilc::llvm_import
