#pragma once

#include "import/llvm/resources.h"

namespace dxilc::llvm_import {

struct StructMember {
  llvm::Type* type;
  /// As a pointer counts it, and in the resource. They differ only in a `dx.Layout`.
  u32 offset, storedOffset;
};

/// Leaves out padding.
SmallVector<StructMember> membersOf(const Shapes& shapes, llvm::Type* record);

ops::ComponentType componentTypeOf(Scalar scalar, bool isSigned);

/// The type of a resource, with its properties. A field is numbered unless debug information names it, or it is a
/// member of a constant buffer that `memberNames` gives.
const ir::DataType* describeResource(Shapes& shapes, Arena& arena, const FieldNames& fieldNames,
                                     const ResourceType& resource, std::string_view name,
                                     std::span<const std::string_view> memberNames);

} // namespace dxilc::llvm_import
